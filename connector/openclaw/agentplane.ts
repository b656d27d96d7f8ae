import { homedir } from "node:os";
import * as z from "zod";
import { type CommandResult, execute } from "../agentplane/execute";
import { folderAt } from "../agentplane/places";
import { guidanceOf, type Plane, planeFor, routingOf } from "../agentplane/plane";
import { AgentPlaneSettings } from "../agentplane/settings";
import { AGENTPLANE_TOOLS, commandFor } from "../agentplane/tools";
import { OPENCLAW_READERS } from "../drivers/acp/openclaw";
import { readCall } from "../drivers/tool-readers";
import { isOffRoute } from "../policy/judge";
import { toollessPolicy } from "../policy/policy";
import { AGENTPLANE_TOOL_NAMES, type AgentPlaneToolName } from "../protocol/agentplane";
import { current } from "./current";
import type { AgentContext, Block, PluginApi, ToolEvent } from "./host";

/** OpenClaw's tools that change no file, or whose inner calls come to the hook one by one. */
const HARMLESS = new RegExp(
  `^(${[
    ...AGENTPLANE_TOOL_NAMES,
    "read|ls|pdf|view_image|(web|x|memory)_search|web_fetch|memory_get",
    "message|ask_user|progress_card|heartbeat_respond|agents_list|(get|create|update)_goal",
    "session_status|sessions_(list|history|search|yield)",
    "tool_(search|search_code|describe|call)|wait",
  ].join("|")})$`,
);
const Watching = z.object({ action: z.enum(["list", "poll", "log"]) });

function isHarmless({ toolName, toolKind, params }: ToolEvent): boolean {
  if (toolName === "process") return Watching.safeParse(params).success;
  return HARMLESS.test(toolName) || toolKind === "code_mode_exec";
}

function blockOf(plane: Plane, event: ToolEvent): Block {
  const routing = routingOf(plane);
  if (!routing || isHarmless(event)) return undefined;
  const { folder } = plane;
  const use = { id: "", name: event.toolName, input: event.params };
  const call = readCall(OPENCLAW_READERS, use, { root: folder, cwd: folder, home: homedir() });
  const policy = { ...toollessPolicy({ preset: "auto", rules: [] }, folder), userHome: homedir(), routing };
  return isOffRoute(call, policy) ? { block: true, blockReason: routing.refusal } : undefined;
}

/** AgentPlane for OpenClaw's own sessions. In a run of the connector, the device's settings and tools hold instead. */
export function registerAgentPlane(api: PluginApi): void {
  const settings = AgentPlaneSettings.parse(api.pluginConfig ?? {});
  const planeIn = (workspaceDir: string | undefined): Plane =>
    planeFor(settings, folderAt(workspaceDir ?? "") ?? process.cwd());

  function use(name: AgentPlaneToolName, input: unknown, plane: Plane, signal?: AbortSignal): Promise<CommandResult> {
    return execute(plane, commandFor(plane, name, input), process.env, signal);
  }

  api.on("before_prompt_build", (_event, { workspaceDir }) => {
    // An agent's workspace is seldom the repository that it works on.
    const guidance = !current.turn && guidanceOf(planeIn(settings.defaultRoot ?? workspaceDir));
    return guidance ? { appendSystemContext: guidance } : undefined;
  });
  api.on("before_tool_call", (event) => (current.turn ? undefined : blockOf(planeIn(settings.defaultRoot), event)));

  for (const name of AGENTPLANE_TOOL_NAMES) {
    const { description, input } = AGENTPLANE_TOOLS[name];
    const tool = ({ workspaceDir }: AgentContext): object => ({
      name,
      label: name,
      description,
      parameters: z.toJSONSchema(input, { io: "input", target: "openapi-3.0" }),
      async execute(_id: string, params: unknown, signal?: AbortSignal) {
        const details = await use(name, params, planeIn(workspaceDir), signal);
        return { content: [{ type: "text", text: JSON.stringify(details) }], details };
      },
    });
    api.registerTool(tool, { name });
  }

  api.registerGatewayMethod("agentplane.doctor", async ({ params, respond }) => {
    const { resolveAgentWorkspaceDir, resolveDefaultAgentId } = await import("openclaw/plugin-sdk/agent-runtime");
    try {
      const plane = planeIn(resolveAgentWorkspaceDir(api.config, resolveDefaultAgentId(api.config)));
      respond(true, await use("agentplane_doctor", params, plane));
    } catch (error) {
      respond(false, undefined, { code: "INVALID_REQUEST", message: (error as Error).message });
    }
  });

  const mode = settings.mutationMode ?? "advise where .agentplane exists";
  api.registerService({
    id: "agentplane",
    start: () => api.logger.info(`AgentPlane service started (mutationMode: ${mode}).`),
    stop: () => api.logger.info("AgentPlane service stopped."),
  });
}
