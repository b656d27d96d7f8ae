import type { ClaimedRun, Outcome } from "../protocol";
import { messageOf } from "../state/errors";
import { Grants } from "../state/grants";
import type { Home } from "../state/home";
import { grantContextOf } from "./approvers";
import type { ChangeTracker } from "./changes/tracker";
import type { WorktreePlace } from "./changes/worktree-place";
import type { Worktrees } from "./changes/worktrees";
import { ConversationStore } from "./conversations";
import type { Cooldowns } from "./cooldowns";
import type { RunnerHost } from "./host";
import type { JournalStore } from "./journal/store";
import { knownSecrets } from "./known-secrets";
import type { RunOrder } from "./order";
import { Recorder } from "./recorder";
import { Redactor } from "./redaction";
import type { Run } from "./run";
import type { SessionPool } from "./session-pool";
import { folderFor, isModelCall, planFor, siteFor, worktreeFor } from "./setup";
import { startRecord } from "./start-record";
import type { Work } from "./work";

function diskFailure(error: unknown): Outcome {
  const message = `The device cannot write the run's journal: ${messageOf(error)}`;
  return {
    status: "failed",
    failure: { reason: "interrupted", message, remedy: "Free some disk space there, then retry." },
  };
}

/** What the runs of a device share. */
interface Shared {
  journals: JournalStore;
  sessions: SessionPool;
  changes: ChangeTracker;
  worktrees: Worktrees;
  cooldowns: Cooldowns;
}

/** Gives a claimed run its journal and its tools, and carries it out. */
export class Executor {
  private readonly conversations: ConversationStore;

  constructor(
    private readonly home: Home,
    private readonly host: RunnerHost,
    private readonly shared: Shared,
  ) {
    this.conversations = new ConversationStore(home);
  }

  redactorFor({ job }: Pick<RunOrder, "job">): Redactor {
    return new Redactor([...this.host.secrets(), ...knownSecrets(this.host.config(), job)]);
  }

  /** Resolves when the run has ended and its journal is on disk. */
  async execute(run: Run, request: ClaimedRun, onWaitingChange: () => void): Promise<void> {
    const { home, host, conversations } = this;
    const { journals, sessions, changes, cooldowns } = this.shared;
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
      sessions,
      conversations,
      cooldowns,
      started,
      log,
      recorder,
      prepare: worktree && (() => this.prepare(worktree, order)),
      watch: (folder) => changes.watch({ order, folder, source: worktree?.source, recorder }),
      plan: () => planFor(home, host.config(), order, request),
      site: () => siteFor(home, host.config(), order, request),
      grants: new Grants(home),
      grantContext: grantContextOf(order, request, folderFor(host.config(), order) ?? ""),
      onWaitingChange,
    });
    if (!isLight || failure) log(failure ? `${status} (${failure.reason})` : status);
    await Promise.all([started, isLight ? journals.persistStart(journal) : journal.sync()]);
  }

  private async prepare(worktree: WorktreePlace, order: RunOrder): Promise<Work | undefined> {
    const { worktrees } = this.shared;
    if (!(await worktrees.ensure(worktree))) return undefined;
    return (place) => {
      const [{ env }] = planFor(this.home, this.host.config(), order, place.request).agents;
      return worktrees.setUp(worktree, env, place);
    };
  }
}
