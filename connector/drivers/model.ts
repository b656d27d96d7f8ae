import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { APICallError, type LanguageModel, RetryError, streamText } from "ai";
import * as z from "zod";
import type { Outcome } from "../protocol";
import { agentFailure, reasonForStatus, RunFailure } from "./failure";
import { Prose } from "./prose";
import type { AgentSession, Launch, Turn } from "./session";
import { singleTurnSession } from "./single-turn";

// They would be printed amid a command's own output.
globalThis.AI_SDK_LOG_WARNINGS = false;

const Settings = z.object({
  LLM_API: z.enum(["openai", "anthropic"]),
  LLM_BASE_URL: z.string(),
  LLM_MODEL: z.string(),
  LLM_API_KEY: z.string().optional(),
});

/** The model that a launch's environment names. */
export function modelFor(
  env: Record<string, string>,
  fetch?: typeof globalThis.fetch,
): Extract<LanguageModel, { specificationVersion: "v4" }> {
  const { LLM_API, LLM_BASE_URL: baseURL, LLM_MODEL, LLM_API_KEY: apiKey } = Settings.parse(env);
  const provider =
    LLM_API === "anthropic"
      ? // Given no key at all, it would take the daemon's own.
        createAnthropic({ baseURL, apiKey: apiKey ?? "", fetch })
      : createOpenAICompatible({ name: "llm", baseURL, apiKey, includeUsage: true, fetch });
  return provider(LLM_MODEL);
}

/** No program is started. */
export function startModel({ program }: Launch): AgentSession {
  const model = modelFor(program.env);
  return singleTurnSession((turn) => answer(model, turn));
}

export function stoppedEarly(why: string, remedy: string): RunFailure {
  return new RunFailure("agent_error", `The model stopped before it finished (${why}).`, remedy);
}

async function answer(model: LanguageModel, turn: Turn): Promise<Outcome> {
  const prose = new Prose(turn);
  // Errors come in the stream too; without a handler they are also printed.
  const { stream } = streamText({
    model,
    prompt: turn.text,
    abortSignal: turn.signal,
    maxRetries: 1,
    onError() {},
  });
  for await (const part of stream) {
    if (part.type === "text-delta") prose.write("text", part.text);
    else if (part.type === "reasoning-delta") prose.write("thought", part.text);
    else if (part.type === "error") throw failureOf(part.error);
    else if (part.type === "finish") {
      const { inputTokens, outputTokens } = part.totalUsage;
      if (inputTokens ?? outputTokens) turn.emit({ type: "usage", inputTokens, outputTokens });
      if (part.finishReason === "stop") return { status: "completed" };
      throw stoppedEarly(part.rawFinishReason ?? part.finishReason, "Ask it to continue, or rephrase the request.");
    }
  }
  throw failureOf("The model's answer broke off.");
}

export function failureOf(thrown: unknown): RunFailure {
  const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown;
  const message = z.object({ message: z.string() }).safeParse(error).data?.message ?? String(error);
  const reason = reasonForStatus(APICallError.isInstance(error) ? error.statusCode : undefined);
  if (reason !== "agent_error") return agentFailure(reason, message, { cause: error });
  const remedy = "Check that the server is up, and the agent's LLM_API_KEY, LLM_BASE_URL and LLM_MODEL.";
  return new RunFailure(reason, message, remedy, { cause: error });
}
