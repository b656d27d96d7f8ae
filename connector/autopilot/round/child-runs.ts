import { randomUUID } from "node:crypto";
import type { Outcome, RunEventOf } from "../../protocol";
import type { Environment } from "../../runner/environment";
import type { JobRequest } from "../../runner/jobs/spec";
import { JournalFiles } from "../../runner/journal/files";
import { INTERRUPTED } from "../../runner/journal/store";
import type { RunOrder } from "../../runner/order";
import type { Services } from "../services";

interface ChildContext {
  /** The token of the round's run. */
  parent: string | undefined;
  signal: AbortSignal;
  /** That of the terminal that started the autopilot. */
  env: Environment;
  gitToken: string | undefined;
  /** Files that the policy keeps agents from. */
  closed: string[];
}

/** Starts the child runs of a round, none of which gets a git credential. */
export class ChildRuns {
  constructor(
    readonly services: Services,
    readonly context: ChildContext,
  ) {}

  /** Resolves when the run has ended and its processes are gone. Throws if the round was stopped meanwhile. */
  async run(
    job: Pick<JobRequest, "client" | "prompt" | "cwd"> & Partial<JobRequest>,
    order: Partial<RunOrder>,
  ): Promise<{ runId: string; outcome: Outcome }> {
    const { home, runner, startWork } = this.services;
    const { parent, signal, env } = this.context;
    const runId = randomUUID();
    signal.throwIfAborted();
    startWork({ id: runId, kind: "job", args: [], fallback: [], env, ...job }, parent, order);
    await runner.done(runId);
    signal.throwIfAborted();
    const end: RunEventOf<"end"> | undefined = new JournalFiles(home).outline(runId)?.end;
    return { runId, outcome: end ?? INTERRUPTED };
  }
}
