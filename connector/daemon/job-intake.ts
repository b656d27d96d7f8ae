import { type FSWatcher, watch } from "node:fs";
import { setImmediate as nextTask } from "node:timers/promises";
import { type ClaimedRun, type Outcome, QUEUE_TIMEOUT_MS } from "../protocol";
import { JobKeys } from "../runner/jobs/keys";
import { JobQueue } from "../runner/jobs/queue";
import type { JobRequest, JobSpec } from "../runner/jobs/spec";
import type { RunOrder } from "../runner/order";
import type { Run } from "../runner/run";
import type { Runner } from "../runner/runner";
import { ConnectorError } from "../state/errors";
import type { Home } from "../state/home";
import { admit } from "./job-admission";
import type { Submission } from "./local/calls";

const EXPIRY_CHECK_MS = 60_000;
const REQUESTER = { kind: "person", name: "the device's owner", handle: "owner" } as const;

const TOO_OLD: Outcome = {
  status: "timed_out",
  failure: { reason: "unclaimed", message: "The job did not start within 24 hours.", remedy: "Start it again." },
};

function requestOf({ prompt, byOwner }: JobSpec): ClaimedRun {
  return { prompt, requester: REQUESTER, byOwner, thread: null };
}

/** Takes in the jobs that terminals, scripts and agents on this device ask for. */
export class JobIntake {
  private readonly queue: JobQueue;
  readonly keys: JobKeys;
  /** By key or id, so that the same job sent twice at once is taken in once. */
  private readonly accepting = new Map<string, Promise<string>>();
  private cancellations: FSWatcher | undefined;
  private expiry: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(
    home: Home,
    private readonly runner: Runner,
  ) {
    this.queue = new JobQueue(home);
    this.keys = new JobKeys(home, (id) => this.has(id));
  }

  /** Takes up what the last daemon left queued. */
  open(): void {
    const specs = this.queue.ids().flatMap((id) => this.queue.get(id) ?? []);
    for (const spec of specs.sort((a, b) => a.createdAt - b.createdAt)) {
      if (this.runner.journals.has(spec.id)) this.queue.remove(spec.id);
      else this.handToRunner(spec);
    }
    const cancel = (): void => {
      for (const id of this.queue.takeCancellations()) this.runner.get(id)?.stop({ status: "cancelled" });
    };
    this.cancellations = watch(this.queue.cancelFolder, cancel);
    cancel();
    const expire = (): void => {
      for (const run of this.runner.list()) {
        const waited = Date.now() - (run.order.job?.createdAt ?? Infinity);
        if (run.status === "queued" && waited > QUEUE_TIMEOUT_MS) run.stop(TOO_OLD);
      }
    };
    this.expiry = setInterval(expire, EXPIRY_CHECK_MS);
    expire();
  }

  close(): void {
    this.isClosed = true;
    this.cancellations?.close();
    clearInterval(this.expiry);
  }

  /** Returns the id of the job: this one, or the one that already has its key. An id that exists starts nothing. */
  async submit(submission: Submission, hungUp?: AbortSignal): Promise<string> {
    const name = submission.key?.name ?? submission.job.id;
    while (this.accepting.has(name)) await this.accepting.get(name)?.catch(() => undefined);
    const accepting = this.accept(submission, hungUp).finally(() => this.accepting.delete(name));
    this.accepting.set(name, accepting);
    return accepting;
  }

  /** For work that only this daemon can do, and so is not left in the queue for the next. */
  startWork(job: JobRequest, token: string | undefined, work: Partial<RunOrder>): void {
    this.requireOpen();
    const { spec, parent } = admit(this.runner, job, token);
    this.handToRunner(spec, parent, work);
  }

  private async accept({ job, token, key }: Submission, hungUp?: AbortSignal): Promise<string> {
    if (this.has(job.id)) return job.id;
    const holder = key && this.keys.holder(key.name);
    if (holder && holder.input !== key.input) {
      throw new ConnectorError(
        "conflict",
        `The key belongs to the run ${holder.id}, which has other input. Use another key.`,
      );
    }
    if (holder) return holder.id;
    if (job.kind === "think") return this.startThink(job, token, hungUp);
    const { spec, parent } = admit(this.runner, job, token);
    if (key) await this.keys.give(key, job.id);
    await this.queue.add(spec);
    // The caller then starts the next daemon, which finds the job in the queue.
    this.requireOpen();
    this.handToRunner(spec, parent);
    // By the next task, a job that found a free slot has its journal.
    await nextTask();
    return job.id;
  }

  /** Only its caller wants the answer, so it is queued in memory alone, and withdrawn if the caller goes first. */
  private startThink(job: JobRequest, token: string | undefined, hungUp?: AbortSignal): string {
    const withdraw = (): void => {
      const run = this.runner.get(job.id);
      if (run?.status === "queued") run.stop({ status: "cancelled" });
    };
    this.requireOpen();
    const { spec, parent } = admit(this.runner, job, token);
    this.handToRunner(spec, parent, { claim: () => Promise.resolve(hungUp?.aborted ? null : requestOf(spec)) });
    hungUp?.addEventListener("abort", withdraw);
    void this.runner.done(job.id).then(() => hungUp?.removeEventListener("abort", withdraw));
    return job.id;
  }

  private requireOpen(): void {
    if (this.isClosed) throw new ConnectorError("stopped", "The daemon is stopping.");
  }

  private has(id: string): boolean {
    return this.runner.get(id) !== undefined || this.runner.journals.has(id);
  }

  private handToRunner(job: JobSpec, parent?: Run, work?: Partial<RunOrder>): void {
    this.runner.submit({
      id: job.id,
      deviceId: job.deviceId,
      agent: job.agent ?? job.client,
      job,
      parentId: parent?.order.id,
      claim: () => Promise.resolve(requestOf(job)),
      onStarted: () => {
        this.queue.remove(job.id);
      },
      ...work,
    });
  }
}
