// Runs inside `opencode acp`, and shares its stdio. OpenCode's own permission requests cannot serve: a repository's
// settings switch them off, and they can come before a call's input does.
import { randomUUID } from "node:crypto";
import type { Interface } from "node:readline";
import * as z from "zod";
import { parseLine, readJsonLines } from "../../platform/json-lines";
import { reasonForStatus, reasonForText } from "../failure";
import { Event, type Part } from "./opencode-events";
import { permissionRequest, refusalIn } from "./plugin-side";
import { PLUGIN_REPORTS, type Report } from "./report";

const Response = z.object({ id: z.string(), result: z.unknown().optional() });

interface Client {
  postSessionIdPermissionsPermissionId(request: object): Promise<unknown>;
}

const waiting = new Map<string, (result: unknown) => void>();
let responses: Interface | undefined;
const subAgents = new Set<string>();

function send(message: object): void {
  process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
}

function report(params: Report): void {
  send({ method: PLUGIN_REPORTS.method, params });
}

async function ask(
  call: { tool: string; sessionID: string; callID: string },
  { args }: { args: unknown },
): Promise<void> {
  // Not at the start, when OpenCode itself is not yet listening and would miss its first messages.
  responses ??= readJsonLines(process.stdin).on("line", (line) => {
    const response = parseLine(Response, line);
    if (response) waiting.get(response.id)?.(response.result);
  });
  const id = randomUUID();
  const response = await new Promise((resolve) => {
    waiting.set(id, resolve);
    send({
      id,
      method: "session/request_permission",
      params: permissionRequest(call.sessionID, call.callID, call.tool, args),
    });
  });
  waiting.delete(id);
  const refusal = refusalIn(response);
  if (refusal) throw new Error(refusal);
}

function observe({ type, properties }: Event, client: Client): void {
  if (type === "session.created") subAgents.add(properties.info.id);
  else if (type === "message.part.updated") observePart(properties.part);
  else if (type === "permission.asked") {
    // OpenCode passes on no request of a sub-agent, which would wait for ever. One for a call follows our own.
    const { id: permissionID, sessionID: id, tool } = properties;
    const body = { response: tool ? "once" : "reject" };
    if (subAgents.has(id)) void client.postSessionIdPermissionsPermissionId({ path: { id, permissionID }, body });
  } else if (type === "session.status") {
    const { attempt, message } = properties.status;
    report({
      type: "retry",
      attempt,
      text: `A request to the model failed: ${message}.`,
      reason: reasonForText(message),
    });
  } else if (!subAgents.has(properties.sessionID)) {
    const {
      name,
      data: { message: text, statusCode },
    } = properties.error;
    // Errors of other kinds may be recovered from. A model is not found when its provider has no login.
    if (name === "APIError") report({ type: "failure", text, reason: reasonForStatus(statusCode) });
    else if (name === "ProviderAuthError" || text.startsWith("Model not found")) {
      report({ type: "failure", text, reason: "auth" });
    }
  }
}

function observePart(part: Part): void {
  if (part.type === "step-finish") {
    const { input, output, reasoning, cache } = part.tokens;
    // OpenCode's cost is 0 for a model whose price it does not know.
    const costUsd = part.cost || undefined;
    report({ type: "usage", inputTokens: input + cache.read + cache.write, outputTokens: output + reasoning, costUsd });
  } else if (subAgents.has(part.sessionID)) {
    // OpenCode tells nothing of a sub-agent's calls.
    const status = part.state.status === "completed" ? "completed" : "failed";
    const rawOutput = part.state.output ?? part.state.error;
    const update = { sessionUpdate: "tool_call_update", toolCallId: part.callID, status, rawOutput };
    send({ method: "session/update", params: { sessionId: part.sessionID, update } });
  }
}

export default function plugin({ client }: { client: Client }): Promise<object> {
  report({ type: "ready" });
  return Promise.resolve({
    "tool.execute.before": ask,
    // An `opencode` that a command starts has nobody to ask, and must not load this plugin.
    "shell.env"(_input: unknown, { env }: { env: Record<string, string> }) {
      env.OPENCODE_CONFIG_CONTENT = "";
      return Promise.resolve();
    },
    event({ event }: { event: unknown }) {
      const known = Event.safeParse(event).data;
      if (known) observe(known, client);
      return Promise.resolve();
    },
  });
}
