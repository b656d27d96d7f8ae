import type { Outcome } from "../protocol";
import type { Config } from "../state/config";
import { messageOf } from "../state/errors";
import type { Home } from "../state/home";
import { checkAfter } from "./changes/check";
import { ChangeTracker } from "./changes/tracker";
import { Worktrees } from "./changes/worktrees";
import { Cooldowns } from "./cooldowns";
import { Executor } from "./executor";
import type { RunnerHost } from "./host";
import type { Journal } from "./journal/journal";
import { INTERRUPTED, JournalStore } from "./journal/store";
import type { RunOrder } from "./order";
import { Run } from "./run";
import { Scheduler } from "./scheduler";
import { SessionPool } from "./session-pool";
import { isModelCall } from "./setup";
import { StayAwake } from "./stay-awake";
import { ticketFor } from "./ticket";

/** Queues orders under the device's limits, and runs each at most once. */
export class Runner {
  readonly journals: JournalStore;
  readonly sessions: SessionPool;
  readonly changes: ChangeTracker;
  readonly worktrees: Worktrees;
  readonly cooldowns = new Cooldowns();
  readonly executor: Executor;
  private readonly scheduler = new Scheduler(() => this.host.config().maxRuns);
  /** Bare model calls have slots of their own, so that a quick question does not wait for long jobs. */
  private readonly modelCalls = new Scheduler(() => this.host.config().maxRuns);
  private readonly stayAwake = new StayAwake();
  private readonly live = new Map<string, { run: Run; done: Promise<void> }>();
  private closed = false;

  constructor(
    private readonly home: Home,
    private readonly host: RunnerHost,
  ) {
    this.journals = new JournalStore(home);
    this.changes = new ChangeTracker(home);
    this.worktrees = new Worktrees(home);
    this.sessions = new SessionPool(home);
    this.executor = new Executor(home, host, this);
  }

  get(id: string): Run | undefined {
    return this.live.get(id)?.run;
  }

  /** The run whose agent calls with this token. */
  withToken(token: string): Run | undefined {
    return this.list().find((run) => run.token === token);
  }

  /** Queued and started runs, oldest first. */
  list(): Run[] {
    return [...this.live.values()].map(({ run }) => run);
  }

  submit(order: RunOrder): void {
    if (this.closed || this.live.has(order.id) || this.journals.has(order.id)) return;
    const run = new Run(order, this.get(order.parentId ?? ""));
    for (const { children } of run.ancestors) children.add(run);
    const done = this.schedule(run)
      .catch((error: unknown) => {
        this.host.log(`Run ${order.id} could not be carried out: ${messageOf(error)}`, order.agent);
      })
      .finally(() => {
        this.live.delete(order.id);
        for (const { children } of run.ancestors) children.delete(run);
        this.review();
      });
    this.live.set(order.id, { run, done });
  }

  /** Applies changed settings: a stopped or removed agent's work ends, and a started one's queue moves. */
  async refresh(): Promise<void> {
    const config = this.host.config();
    const isOn = (name: string): boolean => config.agents.some((agent) => agent.name === name && agent.enabled);
    const lostItsAgent = ({ order, status }: Run): boolean =>
      status !== "queued" && !order.work && (!order.job || order.job.agent !== undefined) && !isOn(order.agent);
    this.review();
    await this.stop(lostItsAgent, { status: "cancelled" });
    await this.sessions.closeIdle((agent) => !isOn(agent.name));
  }

  async stop(matches: (run: Run) => boolean, outcome: Outcome): Promise<void> {
    const stopping = [...this.live.values()].filter(({ run }) => matches(run));
    for (const { run } of stopping) run.stop(outcome);
    await Promise.all(stopping.map(({ done }) => done));
  }

  /** Resolves when the run has ended and its journal is on disk. */
  async done(id: string): Promise<void> {
    await this.live.get(id)?.done;
  }

  /** Archives a journal that nobody is owed, once its run has ended. */
  async retire(journal: Journal): Promise<void> {
    await this.done(journal.start.id);
    this.journals.archive(journal);
  }

  /** What is still queued stays so, on the server or on disk, for the next daemon. */
  async close(): Promise<void> {
    this.closed = true;
    await this.stop(() => true, INTERRUPTED);
    await this.sessions.closeIdle(() => true);
  }

  /** Starts what can start now. */
  review(): void {
    this.scheduler.review();
    this.modelCalls.review();
    this.stayAwake.set(this.isBusy);
  }

  private get isBusy(): boolean {
    return this.scheduler.isBusy || this.modelCalls.isBusy;
  }

  private async schedule(run: Run): Promise<void> {
    const { order, signal } = run;
    const config = (): Config => this.host.config();
    const scheduler = isModelCall(config(), order) ? this.modelCalls : this.scheduler;
    const admitted = order.skipsQueue === true || (await scheduler.enter(ticketFor(run, this.home, config)));
    // A job that is cancelled in the queue still needs a journal to say so. For any other run, the server says it.
    if (!admitted && (this.closed || !order.job)) return;
    try {
      this.stayAwake.set(this.isBusy);
      const request = await order.claim(signal);
      if (!request) return;
      await this.executor.execute(run, request, () => this.review());
      const needsCheck = run.hasChangedFiles && !run.stoppedAs && !run.parent;
      const check = needsCheck && checkAfter(this.home, config(), order, request);
      if (check) this.submit(check);
    } finally {
      scheduler.leave(order.id);
    }
  }
}
