import { isWithin } from "../policy/paths";
import type { ClaimedRun, Outcome } from "../protocol";
import type { Config } from "../state/config";
import { messageOf } from "../state/errors";
import { Grants } from "../state/grants";
import type { Home } from "../state/home";
import { occasionOf } from "./audience";
import { checkAfter } from "./changes/check";
import type { TidyReport } from "./changes/tidy-report";
import { ChangeTracker } from "./changes/tracker";
import type { WorktreePlace } from "./changes/worktree-place";
import { Worktrees } from "./changes/worktrees";
import { ConversationStore } from "./conversations";
import { Cooldowns } from "./cooldowns";
import type { Journal } from "./journal/journal";
import { INTERRUPTED, JournalStore } from "./journal/store";
import { knownSecrets } from "./known-secrets";
import type { RunOrder } from "./order";
import { Recorder } from "./recorder";
import { Redactor } from "./redaction";
import { Run } from "./run";
import { Scheduler } from "./scheduler";
import { SessionPool } from "./session-pool";
import { folderFor, isModelCall, planFor, rootFor, siteFor, worktreeFor } from "./setup";
import { startRecord } from "./start-record";
import { StayAwake } from "./stay-awake";
import { ticketFor } from "./ticket";
import type { Work } from "./work";

export type Log = (message: string, agent?: string) => void;

export interface RunnerHost {
  config(): Config;
  /** Secrets to redact besides the agents' own keys. */
  secrets(): string[];
  log: Log;
  /** Hands over a new journal. The host calls `retire` when it has been delivered. */
  onJournal(journal: Journal): void;
}

function diskFailure(error: unknown): Outcome {
  const message = `The device cannot write the run's journal: ${messageOf(error)}`;
  return {
    status: "failed",
    failure: { reason: "interrupted", message, remedy: "Free some disk space there, then retry." },
  };
}

/** Queues orders under the device's limits, and runs each at most once. */
export class Runner {
  readonly journals: JournalStore;
  readonly sessions: SessionPool;
  readonly changes: ChangeTracker;
  private readonly worktrees: Worktrees;
  readonly cooldowns = new Cooldowns();
  private readonly conversations: ConversationStore;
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
    this.conversations = new ConversationStore(home);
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

  /** Removes the worktrees that hold no work and have had no run for `idleMs`. */
  tidyWorktrees(idleMs: number): Promise<TidyReport> {
    return this.worktrees.tidy(idleMs, async (top) => {
      const roots = this.list().flatMap(({ order }) => rootFor(this.home, this.host.config(), order) ?? []);
      if (roots.some((root) => isWithin(top, root))) return false;
      await this.sessions.closeIdle((agent) => isWithin(top, agent.cwd));
      return true;
    });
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
      if (request) await this.start(run, request);
    } finally {
      scheduler.leave(order.id);
    }
  }

  redactorFor({ job }: Pick<RunOrder, "job">): Redactor {
    return new Redactor([...this.host.secrets(), ...knownSecrets(this.host.config(), job)]);
  }

  private async start(run: Run, request: ClaimedRun): Promise<void> {
    const { home, host, journals, sessions, conversations, cooldowns } = this;
    const { order } = run;
    const log = (message: string): void => {
      host.log(`Run ${order.id}: ${message}`, order.agent);
    };
    const onTrouble = (error: unknown): void => {
      run.stop(diskFailure(error));
    };
    const redactor = this.redactorFor(order);
    const journal = journals.create(startRecord(order, request, redactor)).on("trouble", onTrouble);
    // A model call has no effects and may come by the thousand: it goes to disk once answered, and is logged if it fails.
    const isLight = isModelCall(host.config(), order);
    const started = isLight
      ? Promise.resolve()
      : journals.persistStart(journal).then(() => order.onStarted?.(), onTrouble);
    host.onJournal(journal);
    if (!isLight) log(`started for ${request.requester.name}`);

    const recorder = new Recorder(journal, redactor);
    const worktree = worktreeFor(home, host.config(), order);
    const { status, failure } = await run.execute(request, {
      ...{ sessions, conversations, cooldowns, started, log },
      recorder,
      prepare: worktree && (() => this.prepare(worktree, order)),
      watch: (folder) => this.changes.watch({ order, folder, source: worktree?.source, recorder }),
      plan: () => planFor(home, host.config(), order, request),
      site: () => siteFor(home, host.config(), order, request),
      grants: new Grants(home),
      occasion: occasionOf(order, request, folderFor(host.config(), order) ?? ""),
      onWaitingChange: () => {
        this.review();
      },
    });
    if (!isLight || failure) log(failure ? `${status} (${failure.reason})` : status);
    await Promise.all([started, isLight ? journals.persistStart(journal) : journal.sync()]);
    const check =
      run.hasChangedFiles && !run.stoppedAs && !run.parent && checkAfter(home, host.config(), order, request);
    if (check) this.submit(check);
  }

  private async prepare(worktree: WorktreePlace, order: RunOrder): Promise<Work | undefined> {
    if (!(await this.worktrees.ensure(worktree))) return undefined;
    return (place) => {
      const [{ env }] = planFor(this.home, this.host.config(), order, place.request).agents;
      return this.worktrees.setUp(worktree, env, place);
    };
  }
}
