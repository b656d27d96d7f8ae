import stringify from "safe-stable-stringify";
import * as z from "zod";
import { DrivenRun } from "../../daemon/driven/client";
import { clip, line, type Outcome } from "../../protocol";
import { messageOf } from "../../state/errors";
import { checked, withCollections } from "../input";
import type { Attempt } from "./calls";
import { Kept } from "./execution";
import type { StepOptions } from "./types";

/** How much of a step's input and result its page shows. */
const SHOWN_CHARS = 2000;

export const Code = z.custom((value) => typeof value === "function", "must be a function");
const Step = z.object({ key: line(200), code: Code });

export function thrown(error: unknown): Outcome {
  const remedy = "Put that right and run the workflow again.";
  return { status: "failed", failure: { reason: "script_error", message: messageOf(error), remedy } };
}

/** A step is a run that this process drives. Its journal says whether it completed. */
export async function step<Value>(
  { execution, run, ids, input: workflowInput, checkLive }: Attempt,
  key: string,
  code: () => Value | Promise<Value>,
  { input }: StepOptions = {},
): Promise<Value> {
  const title = checked(Step, { key, code }).key;
  checkLive();
  // Its source counts as input, so that a prompt which is edited within a step is not skipped with it.
  // Unless it names its input, it may have closed over any part of the workflow's.
  const same = ids.of("step", key, String(code), input ?? workflowInput);
  // It may also have closed over a loop's variable, so a failed one must not take the result of the next like it.
  const call = input === undefined ? ids.next(same) : same;
  // What it calls belongs to the step, not to one attempt at it. So this scope moves on only when the step completes.
  const inner = ids.of("within", key, input);
  const scope = { ...ids.scope, id: ids.peek(inner) };
  const completed = async (value: unknown): Promise<Value> => {
    // Steps that start together share the scope, also when some are replayed.
    await Promise.resolve();
    ids.next(inner);
    return value as Value;
  };
  let id = ids.next(call);
  for (let job = execution.records.get(id); job; job = execution.records.get(id)) {
    const kept = job.status === "completed" && execution.kept(id);
    execution.exportJournal(id);
    if (kept) return completed(kept.value);
    id = ids.next(call);
  }

  const { home, name, cwd } = execution;
  const about = stringify(input ?? ids.scope?.item, withCollections);
  const prompt = about === undefined ? title : `${title}\n\n    ${clip(about, SHOWN_CHARS)}`;
  const own = await DrivenRun.open(home, { id, kind: "step", name, prompt, cwd }, run.token);
  try {
    const json = JSON.stringify({ value: await ids.within(scope, code) });
    await execution.keep(id, json);
    // As a replay will return it.
    const { value } = Kept.parse(JSON.parse(json));
    await own.end({ status: "completed" }, clip(stringify(value) ?? "", SHOWN_CHARS));
    return await completed(value);
  } catch (error) {
    await own.end(thrown(error)).catch(() => undefined);
    throw error;
  } finally {
    execution.exportJournal(id);
  }
}
