import * as z from "zod";
import { messageOf } from "../../state/errors";
import { checked, Id, Text } from "../input";
import { answerForm } from "./answer-form";
import { CallOptions } from "./backend";
import { chooseBackend } from "./choose-backend";
import type { Invocation, InvokeOptions, Placement, RunEnding, RunResult, Schema, StreamEvent } from "./types";

const Options = CallOptions.omit({ scripted: true, model: true, temperature: true, maxTokens: true }).strict();
const Message = z.object({ message: Text });
const RunRef = z.object({ runId: Id });

function unfinished(error: unknown, runId?: string): RunResult<never> {
  const usage = { inputTokens: null, outputTokens: null, costUsd: null };
  const ending = { status: "failed" as const, text: "", failure: null, usage, changedFiles: [] };
  return { ok: false, runId, error: messageOf(error), ...ending };
}

function resultOf(runId: string, ending: RunEnding): RunResult {
  const { status, text, failure } = ending;
  if (status === "completed") return { ok: true, runId, output: text, ...ending };
  const error = failure
    ? `${failure.message.replace(/(?<=[\p{L}\d])$/u, ".")} ${failure.remedy}`
    : `The run was ${status.replace("_", " ")}.`;
  return { ok: false, runId, error, ...ending };
}

async function invokeAt(placement: Placement, message: string, options: InvokeOptions = {}): Promise<Invocation> {
  try {
    const checkedOptions = checked(Options, options);
    const prompt = checked(Message, { message }).message;
    const call = { ...checkedOptions, ...placement, kind: "job" as const, prompt, scripted: true };
    return { ok: true, runId: await (await chooseBackend(placement)).start(call) };
  } catch (error) {
    return { ok: false, error: messageOf(error) };
  }
}

export async function waitAt(placement: Placement, runId: string): Promise<RunResult> {
  try {
    const id = checked(RunRef, { runId }).runId;
    return resultOf(id, await (await chooseBackend(placement)).ended(id));
  } catch (error) {
    return unfinished(error, runId);
  }
}

export async function invokeAndWaitAt<Output = string>(
  placement: Placement,
  message: string,
  { schema, ...options }: InvokeOptions & { schema?: Schema<Output> } = {},
): Promise<RunResult<Output>> {
  try {
    const form = schema === undefined ? undefined : await answerForm(schema);
    const demand = `End your answer with one JSON value, in a fenced block, that fits this JSON Schema:\n${form?.schema ?? ""}`;
    const prompt = form
      ? `${checked(Message, { message }).message}\n\n<answer-format>\n${demand}\n</answer-format>`
      : message;
    const started = await invokeAt(placement, prompt, options);
    if (!started.ok) return unfinished(started.error);
    const result = await waitAt(placement, started.runId);
    if (!result.ok || !form) return result as RunResult<Output>;
    // The agent is not asked again, since it would do its work again.
    const verdict = await form.read(result.text);
    if (verdict.problem !== undefined) return { ...result, ok: false, output: undefined, error: verdict.problem };
    return { ...result, output: verdict.value as Output };
  } catch (error) {
    return unfinished(error);
  }
}

/** Starts an agent with fresh context and all its tools, and returns at once. The run outlives the script. */
export function invoke(message: string, options?: InvokeOptions): Promise<Invocation> {
  return invokeAt({}, message, options);
}

/** Resolves when the run has ended, whichever process started it. Never rejects. */
export function wait(runId: string): Promise<RunResult> {
  return waitAt({}, runId);
}

/** `invoke`, then `wait`. With a schema, `output` is the JSON that the agent ends its answer with. */
export function invokeAndWait(message: string, options?: InvokeOptions & { schema?: undefined }): Promise<RunResult>;
export function invokeAndWait<Output = unknown>(
  message: string,
  options: InvokeOptions & { schema: Schema<Output> },
): Promise<RunResult<Output>>;
export function invokeAndWait(
  message: string,
  options?: InvokeOptions & { schema?: Schema },
): Promise<RunResult<unknown>> {
  return invokeAndWaitAt({}, message, options);
}

/** Every event of a run, from its first to its `end`, each as it happens. Throws if there is no such run. */
export async function* stream(runId: string): AsyncGenerator<StreamEvent, void> {
  yield* (await chooseBackend({})).events(checked(RunRef, { runId }).runId);
}

/** Ends a run with all its processes and children. Resolves when it has ended: true if this cancelled it. */
export async function cancel(runId: string): Promise<boolean> {
  return (await chooseBackend({})).cancel(checked(RunRef, { runId }).runId);
}
