import type { DrivenRun } from "../../daemon/driven/client";
import { answerForm } from "../calls/answer-form";
import { invokeAndWaitAt } from "../calls/invoke";
import { nextId, thinkAt } from "../calls/think";
import type { Placement } from "../calls/types";
import type { Execution } from "./execution";
import type { CallIds } from "./ids";
import { StepError } from "./step-error";
import type { Workflow } from "./types";

/** What one attempt at an execution works with. */
export interface Attempt {
  execution: Execution;
  run: DrivenRun;
  ids: CallIds;
  /** The workflow's own. */
  input: unknown;
  startedAt: number;
  /** Throws once the workflow has been stopped. */
  checkLive: () => void;
}

type Result = { ok: true; runId: string } | { ok: false; runId?: string; error: string };

/** A run that exists under a call's id is the call: finished, it is the result, and unfinished, it is waited for. */
async function settle<Given extends Result>(
  { execution, run, ids, startedAt, checkLive }: Attempt,
  call: string,
  make: (placement: Placement) => Promise<Given>,
): Promise<Extract<Given, { ok: true }>> {
  for (;;) {
    checkLive();
    const id = ids.next(call);
    const result: Result = await make({ id, token: run.token });
    // A think that had to be corrected is several runs.
    for (let tried = id; result.runId && execution.exportJournal(tried);) tried = nextId(tried);
    if (result.ok) return result as Extract<Given, { ok: true }>;
    const job = execution.records.get(result.runId ?? "");
    const failedEarlier = job?.endedAt && Date.parse(job.endedAt) < startedAt;
    const reason = job?.failure?.reason ?? (job?.status === "cancelled" ? "cancelled" : "failed");
    if (!failedEarlier) throw new StepError(reason, result.error, result.runId);
  }
}

/** Time limits and fallbacks are left out: raising one after a failure must not repeat what completed. */
async function essence(request: object): Promise<object> {
  const schema = "schema" in request ? (await answerForm(request.schema)).schema : undefined;
  return { ...request, schema, timeoutMs: undefined, fallback: undefined };
}

export function agentCalls(attempt: Attempt): Pick<Workflow, "invoke" | "think"> {
  const { ids } = attempt;
  return {
    async invoke(message, { key, ...options } = {}) {
      const call = ids.of("invoke", key, message, await essence(options));
      return settle(attempt, call, (placement) => invokeAndWaitAt(placement, message, options));
    },
    async think(request) {
      const call = ids.of("think", await essence(typeof request === "string" ? { prompt: request } : { ...request }));
      return settle(attempt, call, (placement) => thinkAt(placement, request));
    },
  };
}
