import { type FSWatcher, watch } from "node:fs";
import { setImmediate as nextTask } from "node:timers/promises";
import { isWithin } from "../policy/paths";
import { type Outcome, QUEUE_TIMEOUT_MS } from "../protocol";
import { JobQueue } from "../runner/jobs/queue";
import type { JobRequest, JobSpec } from "../runner/jobs/spec";
import type { RunOrder } from "../runner/order";
import type { Run } from "../runner/run";
import type { Runner } from "../runner/runner";
import { inherited } from "../runner/terms";
import { ConnectorError } from "../state/errors";
import type { Home } from "../state/home";

const MAX_DEPTH = 3;
const EXPIRY_CHECK_MS = 60_000;
const REQUESTER = { kind: "person", name: "the device's owner", handle: "owner" } as const;

const TOO_OLD: Outcome = {
  status: "timed_out",
  failure: { reason: "unclaimed", message: "The job did not start within 24 hours.", remedy: "Start it again." },
};

/** Takes in the jobs that terminals, scripts and agents on this device ask for. */
export class JobDesk {
  private readonly queue: JobQueue;
  private cancellations: FSWatcher | undefined;
  private expiry: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(
    home: Home,
    private readonly runner: Runner,
  ) {
    this.queue = new JobQueue(home);
  }

  /** Takes up what the last daemon left queued. */
  open(): void {
    const specs = this.queue.ids().flatMap((id) => this.queue.get(id) ?? []);
    for (const spec of specs.sort((a, b) => a.createdAt - b.createdAt)) {
      if (this.runner.journals.has(spec.id)) this.queue.remove(spec.id);
      else this.hand(spec);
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

  async submit(job: JobRequest, token: string | undefined): Promise<null> {
    if (this.runner.get(job.id) ?? this.runner.journals.has(job.id)) return null;
    const { spec, parent } = this.admit(job, token);
    await this.queue.add(spec);
    // The caller then starts the next daemon, which finds the job in the queue.
    if (this.isClosed) throw new ConnectorError("stopped", "The daemon is stopping.");
    this.hand(spec, parent);
    // By the next task, a job that found a free slot has its journal.
    await nextTask();
    return null;
  }

  /** For work that only this daemon can do, and so is not left in the queue for the next. */
  startWork(job: JobRequest, token: string | undefined, work: Partial<RunOrder>): void {
    if (this.isClosed) throw new ConnectorError("stopped", "The daemon is stopping.");
    const { spec, parent } = this.admit(job, token);
    this.hand(spec, parent, work);
  }

  private admit(job: JobRequest, token: string | undefined): { spec: JobSpec; parent: Run | undefined } {
    const parent = token === undefined ? undefined : this.parentFor(job, token);
    const spec = {
      byOwner: parent?.byOwner ?? true,
      ...job,
      ...(parent?.policy && !parent.isOwnersScript ? inherited(parent.policy, job) : { root: job.cwd }),
      createdAt: Date.now(),
      parentId: parent?.order.id,
      deviceId: parent ? parent.order.deviceId : job.deviceId,
    };
    return { spec, parent };
  }

  private parentFor(job: JobRequest, token: string): Run {
    const parent = this.runner.withToken(token);
    if (!parent?.policy) throw new ConnectorError("refused", "The run that asks for this job is over.");
    if (parent.ancestors.length >= MAX_DEPTH) {
      throw new ConnectorError("refused", `Jobs may start jobs only ${MAX_DEPTH} deep. Do this one yourself.`);
    }
    if (!parent.isOwnersScript && !isWithin(parent.policy.root, job.cwd)) {
      throw new ConnectorError("refused", `A job that an agent starts must work within ${parent.policy.root}.`);
    }
    return parent;
  }

  private hand(job: JobSpec, parent?: Run, work?: Partial<RunOrder>): void {
    this.runner.submit({
      ...work,
      ...{ id: job.id, deviceId: job.deviceId, agent: job.agent ?? job.client, job, parentId: parent?.order.id },
      claim: () => Promise.resolve({ prompt: job.prompt, requester: REQUESTER, byOwner: job.byOwner, thread: null }),
      onStarted: () => {
        this.queue.remove(job.id);
      },
    });
  }
}
