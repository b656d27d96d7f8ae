import type { ClaimedRun, Outcome } from "../protocol";
import type { Config } from "../state/config";
import { messageOf } from "../state/errors";
import type { Home } from "../state/home";
import { ConversationStore } from "./conversations";
import type { Journal } from "./journal/journal";
import { INTERRUPTED, JournalStore } from "./journal/store";
import type { RunOrder } from "./order";
import { Recorder } from "./recorder";
import { Redactor, secretsIn } from "./redaction";
import { Run } from "./run";
import { Scheduler, type Ticket } from "./scheduler";
import { SessionPool } from "./session-pool";
import { folderFor, setupFor } from "./setup";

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
  private readonly conversations: ConversationStore;
  private readonly scheduler = new Scheduler(() => this.host.config().maxRuns);
  private readonly live = new Map<string, { run: Run; done: Promise<void> }>();
  private closed = false;

  constructor(
    home: Home,
    private readonly host: RunnerHost,
  ) {
    this.journals = new JournalStore(home);
    this.sessions = new SessionPool(home);
    this.conversations = new ConversationStore(home);
  }

  get(id: string): Run | undefined {
    return this.live.get(id)?.run;
  }

  /** Queued and started runs, oldest first. */
  list(): Run[] {
    return [...this.live.values()].map(({ run }) => run);
  }

  submit(order: RunOrder): void {
    if (this.closed || this.live.has(order.id) || this.journals.has(order.id)) return;
    const run = new Run(order);
    const done = this.schedule(run)
      .catch((error: unknown) => {
        this.host.log(`Run ${order.id} could not be carried out: ${messageOf(error)}`, order.agent);
      })
      .finally(() => this.live.delete(order.id));
    this.live.set(order.id, { run, done });
  }

  /** Applies changed settings: a stopped or removed agent's work ends, and a started one's queue moves. */
  async refresh(): Promise<void> {
    const isOff = (name: string): boolean =>
      !this.host.config().agents.some((agent) => agent.name === name && agent.enabled);
    this.scheduler.review();
    await this.stop((run) => run.status !== "queued" && isOff(run.order.agent), { status: "cancelled" });
    await this.sessions.closeIdle((agent) => isOff(agent.name));
  }

  async stop(matches: (run: Run) => boolean, outcome: Outcome): Promise<void> {
    const stopping = [...this.live.values()].filter(({ run }) => matches(run));
    for (const { run } of stopping) run.stop(outcome);
    await Promise.all(stopping.map(({ done }) => done));
  }

  /** Archives a journal that nobody takes any more of, stopping its run first if need be. */
  async retire(journal: Journal): Promise<void> {
    await this.stop((run) => run.order.id === journal.start.id, { status: "cancelled" });
    this.journals.archive(journal);
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.stop(() => true, INTERRUPTED);
    await this.sessions.closeIdle(() => true);
  }

  private async schedule(run: Run): Promise<void> {
    const { order, signal } = run;
    const ticket: Ticket = {
      conversation: order.thread?.key,
      folder: folderFor(this.host.config(), order) ?? order.id,
      signal,
      isHeld: () => this.host.config().agents.some((agent) => agent.name === order.agent && !agent.enabled),
      isIdle: () => run.status === "waiting",
      explain: (reason) => {
        order.explainQueue(reason);
      },
    };
    if (!(await this.scheduler.enter(ticket))) return;
    try {
      const request = await order.claim(signal);
      if (request) await this.start(run, request);
    } finally {
      this.scheduler.leave(ticket);
    }
  }

  private async start(run: Run, request: ClaimedRun): Promise<void> {
    const { host, journals, sessions, conversations } = this;
    const { id, agent, deviceId } = run.order;
    const log = (message: string): void => {
      host.log(`Run ${id}: ${message}`, agent);
    };
    const journal = journals.create({ version: 1, id, at: Date.now(), agent, deviceId });
    const onTrouble = (error: unknown): void => {
      run.stop(diskFailure(error));
    };
    journal.on("trouble", onTrouble);
    host.onJournal(journal);
    log(`started for ${request.requester.name}`);

    const secrets = [...host.secrets(), ...[process.env, ...Object.values(host.config().env)].flatMap(secretsIn)];
    const { status, failure } = await run.execute(request, {
      ...{ sessions, conversations, log },
      recorder: new Recorder(journal, new Redactor(secrets)),
      started: journals.persistStart(journal).catch(onTrouble),
      setup: () => setupFor(host.config(), run.order),
      onWaitingChange: () => {
        this.scheduler.review();
      },
    });
    log(failure ? `${status} (${failure.reason})` : status);
    await journal.sync();
  }
}
