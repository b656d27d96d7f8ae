import { APICallError } from "ai";
import { failureOf, modelFor, stoppedEarly } from "../../drivers/model";
import type { AgentSession, Launch, Turn } from "../../drivers/session";
import { singleTurnSession } from "../../drivers/single-turn";
import type { RunOptions } from "../../protocol";
import { fetchFor } from "./patient-fetch";
import { pauseBeforeRetry, waitToRetry } from "./retry-pause";

/** Setting a model up costs more than the rest of a call, and one script's calls mostly have the same. */
let latest: { settings: string; model: ReturnType<typeof modelFor> } | undefined;

function modelAt(env: Record<string, string>, send: typeof fetch): ReturnType<typeof modelFor> {
  const settings = JSON.stringify([env.LLM_API, env.LLM_BASE_URL, env.LLM_MODEL, env.LLM_API_KEY, send.name]);
  if (latest?.settings !== settings) latest = { settings, model: modelFor(env, send) };
  return latest.model;
}

async function withRetries<Result>(turn: Turn, request: () => PromiseLike<Result>): Promise<Result> {
  for (let failures = 1; ; failures++) {
    try {
      return await request();
    } catch (error) {
      const pauseMs = APICallError.isInstance(error) ? pauseBeforeRetry(error, failures) : undefined;
      if (pauseMs === undefined) throw failureOf(error);
      await waitToRetry(turn, failureOf(error).failure.message, pauseMs);
    }
  }
}

/** One request with no stream and no tools, straight to the provider: nobody reads half of a JSON answer. */
export function startThinking({ program }: Launch, options: RunOptions): AgentSession {
  const { temperature, maxTokens } = options;
  const model = modelAt(program.env, fetchFor(options));
  return singleTurnSession(async (turn) => {
    const { content, usage, finishReason } = await withRetries(turn, () =>
      model.doGenerate({
        prompt: [{ role: "user", content: [{ type: "text", text: turn.text }] }],
        temperature,
        maxOutputTokens: maxTokens,
        abortSignal: turn.signal,
      }),
    );
    for (const part of content) {
      if (part.type === "text") turn.emit({ type: "text", text: part.text });
      if (part.type === "reasoning") turn.emit({ type: "thought", text: part.text });
    }
    const inputTokens = usage.inputTokens.total;
    const outputTokens = usage.outputTokens.total;
    if (inputTokens ?? outputTokens) turn.emit({ type: "usage", inputTokens, outputTokens });
    if (finishReason.unified === "length") throw stoppedEarly("length", "Raise maxTokens, or ask for less.");
    if (finishReason.unified === "content-filter") throw stoppedEarly("content filter", "Rephrase the request.");
    return { status: "completed" };
  });
}
