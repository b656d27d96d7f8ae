import * as z from "zod";
import type { Gateway } from "../../catalog/openclaw-gateway";
import { RunFailure } from "../../drivers/failure";
import type { AgentSession } from "../../drivers/session";
import { singleTurnSession } from "../../drivers/single-turn";
import type { RunOptions } from "../../protocol";
import { fetchFor } from "./patient-fetch";
import { pauseBeforeRetry, waitToRetry } from "./retry-pause";

const Reply = z.union([
  z.object({ result: z.object({ details: z.object({ json: z.unknown() }) }) }),
  z.object({ error: z.object({ message: z.string() }) }),
]);

const SET_UP = "Run `agent-connector workflows setup`, then `openclaw gateway restart`.";
const SEE_LOGS = "The cause is in: openclaw logs";
const ALLOW_MODEL = `To name a model, set plugins.entries.llm-task.llm.allowModelOverride in openclaw.json. ${SEE_LOGS}`;

/** The gateway answers 500 and no more, be it for an answer that is not JSON, a rate limit or a forbidden model. */
const HIDDEN_CAUSE = 500;

function post(gateway: Gateway, args: RunOptions, signal: AbortSignal): Promise<Response> {
  return fetchFor(args)(`${gateway.url}/tools/invoke`, {
    method: "POST",
    headers: { authorization: `Bearer ${gateway.token}`, "content-type": "application/json" },
    body: JSON.stringify({ tool: "llm-task", args }),
    redirect: "manual",
    signal,
  }).catch(() => {
    const message = `OpenClaw's gateway does not answer at ${gateway.url}.`;
    throw new RunFailure("agent_missing", message, "Start it: openclaw gateway run");
  });
}

/** Asks OpenClaw's own model, through the `llm-task` tool of its gateway. */
export function startLlmTask(gateway: Gateway, { model, temperature, maxTokens, timeoutMs }: RunOptions): AgentSession {
  return singleTurnSession(async (turn) => {
    const args = { prompt: turn.text, model, temperature, maxTokens, timeoutMs: timeoutMs && Math.ceil(timeoutMs) };
    for (let failures = 1; ; failures++) {
      const response = await post(gateway, args, turn.signal);
      const reply = Reply.safeParse(await response.json().catch(() => undefined)).data;
      if (reply && "result" in reply) {
        turn.emit({ type: "text", text: JSON.stringify(reply.result.details.json) });
        return { status: "completed" };
      }
      const { status } = response;
      const message = `OpenClaw's llm-task failed with status ${status}: ${reply?.error.message ?? "no reason"}.`;
      if (status === 401 || status === 404) throw new RunFailure("agent_missing", message, SET_UP);
      const pauseMs = pauseBeforeRetry({ isRetryable: status === HIDDEN_CAUSE }, failures);
      if (pauseMs === undefined) throw new RunFailure("agent_error", message, model ? ALLOW_MODEL : SEE_LOGS);
      await waitToRetry(turn, message, pauseMs);
    }
  });
}
