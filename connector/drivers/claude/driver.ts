import { randomUUID } from "node:crypto";
import { spawnAgent } from "../agent-process";
import { openSession } from "../conversation";
import { RunFailure } from "../failure";
import { withPrivateFile } from "../private-file";
import type { AgentSession, Launch } from "../session";
import { siteOf } from "../tool-readers";
import { WORKSPACE_SERVER, workspaceServer } from "../workspace-tools";
import { ClaudeConversation } from "./conversation";

const PROTOCOL_ARGS = [
  "--print",
  "--input-format=stream-json",
  "--output-format=stream-json",
  "--verbose",
  "--include-partial-messages",
  "--permission-prompt-tool=stdio",
];

/** Drives Claude Code through its own protocol, which starts far sooner than its ACP adapter. */
export function startClaude(launch: Launch, signal: AbortSignal): Promise<AgentSession> {
  async function start(mcpConfig: string, id: string, resumed: boolean): Promise<AgentSession> {
    const session = resumed ? `--resume=${id}` : `--session-id=${id}`;
    const agent = await spawnAgent(launch, [...PROTOCOL_ARGS, `--mcp-config=${mcpConfig}`, session]);
    const place = { ...siteOf(launch), hasWorkspaceTools: !!launch.workspaceTools };
    return openSession(agent, signal, () => new ClaudeConversation(agent, place, id, resumed).initialize());
  }

  const server = workspaceServer(launch);
  const mcpServers = server ? { [WORKSPACE_SERVER]: { ...server, alwaysLoad: true } } : {};
  return withPrivateFile("mcp.json", JSON.stringify({ mcpServers }), async (mcpConfig) => {
    const resumed = launch.resumeId && (await start(mcpConfig, launch.resumeId, true).catch(unlessMissing));
    return resumed || start(mcpConfig, randomUUID(), false);
  });
}

function unlessMissing(error: unknown): undefined {
  const missing = error instanceof RunFailure && /No conversation found|requires a valid session/.test(error.message);
  if (!missing) throw error;
}
