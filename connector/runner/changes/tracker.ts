import pLimit from "p-limit";
import { isInGit } from "../../git/checkout";
import { diffTrees } from "../../git/diff";
import { sparedIn } from "../../git/revert";
import { type Snapshot, takeSnapshot } from "../../git/snapshot";
import { changesBetween } from "../../git/trees";
import { isWithin } from "../../policy/paths";
import type { Diff } from "../../protocol";
import { ConnectorError, messageOf } from "../../state/errors";
import type { Home } from "../../state/home";
import type { RunOrder } from "../order";
import type { Recorder } from "../recorder";
import { censorFor } from "./censor";
import { ChangeRecords, openCheckout } from "./records";

export interface Watch {
  /** The first call records the files as they are. Each resolves when that is done, and they may be changed. */
  baseline: () => Promise<unknown>;
  /** Records the run's `diff`, and says whether there was one. Never rejects. */
  finish(): Promise<boolean>;
}

interface Subject {
  order: RunOrder;
  folder: string;
  source: string | undefined;
  recorder: Recorder;
}

/** Finds what each run changed, and keeps commits and reverts out of a folder in which an agent is at work. */
export class ChangeTracker {
  readonly records: ChangeRecords;
  private readonly watched = new Set<Subject>();
  private readonly inTurn = pLimit(1);

  constructor(private readonly home: Home) {
    this.records = new ChangeRecords(home);
  }

  isBusy(folder: string): boolean {
    return [...this.watched].some((other) => isWithin(folder, other.folder) || isWithin(other.folder, folder));
  }

  /** A run that starts meanwhile waits for `work`. */
  whileIdle<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
    return this.inTurn(() => {
      if (!this.isBusy(folder)) return work();
      throw new ConnectorError("conflict", "An agent is at work in the folder. Wait for it, or stop it.");
    });
  }

  /** Undefined outside git. */
  watch(subject: Subject): Watch | undefined {
    if (!isInGit(subject.folder)) return undefined;
    const warn = (error: unknown): undefined => {
      const text = `This run's changes cannot be shown. ${messageOf(error)}`;
      subject.recorder.record({ type: "notice", level: "warning", text });
    };
    const entered = this.inTurn(() => this.watched.add(subject));
    let snapshot: Promise<Snapshot | undefined> | undefined;
    const baseline = (): Promise<Snapshot | undefined> => {
      snapshot ??= entered
        .then(() => openCheckout(this.home, subject.folder))
        .then((checkout) => checkout && takeSnapshot(checkout))
        .catch(warn);
      return snapshot;
    };
    const finish = async (): Promise<boolean> => {
      const before = await baseline();
      const hasChanged = before && (await this.report(subject, before).catch(warn));
      this.watched.delete(subject);
      return hasChanged === true;
    };
    return { baseline, finish };
  }

  private async report({ order, folder, source, recorder }: Subject, before: Snapshot): Promise<boolean> {
    const checkout = await openCheckout(this.home, folder);
    if (!checkout) throw new Error("The folder is no longer in a git repository.");
    const after = await takeSnapshot(checkout);
    if (after.tree === before.tree) return false;
    const changes = [...(await changesBetween(checkout, before.tree, after.tree)).values()];
    if (changes.length === 0) return false;
    const { deviceId, threadId, id, job } = order;
    const record = {
      deviceId,
      scope: threadId ?? id,
      folder,
      source,
      isJob: job !== undefined,
      before: before.tree,
      after: after.tree,
      spared: sparedIn(checkout, changes, before, after),
    };
    const describe = async (): Promise<Diff> => {
      const ignored = await this.records.addExposed(record, checkout, after);
      const censor = await censorFor(checkout, recorder.redactor, changes, ignored);
      return diffTrees(checkout, before.tree, after.tree, censor);
    };
    // The records come before the event, because a workspace may ask about the changes as soon as it has that.
    const [diff] = await Promise.all([
      describe(),
      this.records.save(id, record),
      this.records.addShares(record, checkout, before, after),
    ]);
    recorder.record({ type: "diff", ...diff, branch: after.branch, worktree: source !== undefined });
    return true;
  }
}
