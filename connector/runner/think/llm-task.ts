import * as z from "zod";
import type { Gateway } from "../../catalog/openclaw-gateway";
import { RunFailure } from "../../drivers/failure";
import type { AgentSession } from "../../drivers/session";
import { singleTurnSession } from "../../drivers/single-turn";
import type { RunOptions } from "../../protocol";

const Reply = z.union([
  z.object({ result: z.object({ details: z.object({ json: z.unknown() }) }) }),
  z.object({ error: z.object({ message: z.string() }) }),
]);

const SET_UP = "Run `agent-connector workflows setup`, then `openclaw gateway restart`.";

/** Asks OpenClaw's own model, through the `llm-task` tool of its gateway. */
export function startLlmTask(gateway: Gateway, { model, temperature, maxTokens, timeoutMs }: RunOptions): AgentSession {
  return singleTurnSession(async (turn) => {
    const args = { prompt: turn.text, model, temperature, maxTokens, timeoutMs: timeoutMs && Math.ceil(timeoutMs) };
    const response = await fetch(`${gateway.url}/tools/invoke`, {
      method: "POST",
      headers: { authorization: `Bearer ${gateway.token}`, "content-type": "application/json" },
      body: JSON.stringify({ tool: "llm-task", args }),
      redirect: "manual",
      signal: turn.signal,
    }).catch(() => {
      const message = `OpenClaw's gateway does not answer at ${gateway.url}.`;
      throw new RunFailure("agent_missing", message, "Start it: openclaw gateway run");
    });
    const reply = Reply.safeParse(await response.json().catch(() => undefined)).data;
    if (reply && "result" in reply) {
      turn.emit({ type: "text", text: JSON.stringify(reply.result.details.json) });
      return { status: "completed" };
    }
    const message = `OpenClaw's llm-task failed with status ${response.status}: ${reply?.error.message ?? "no reason"}.`;
    if ([401, 404].includes(response.status)) throw new RunFailure("agent_missing", message, SET_UP);
    throw new RunFailure("agent_error", message, "The cause is in: openclaw logs");
  });
}
