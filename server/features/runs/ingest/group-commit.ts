import type { Db } from "../../../platform/database";
import { storeBatches, type Stored, type Submission } from "./store";

const MAX_GROUP_EVENTS = 20_000;

interface Waiting extends Submission {
  resolve: (stored: Stored | undefined) => void;
  reject: (error: unknown) => void;
}

/** Commits at once when idle. What arrives during a commit shares the next one, and so its fsync. */
export class GroupCommit {
  private waiting: Waiting[] = [];
  private draining = false;

  constructor(private readonly db: Db) {}

  store(submission: Submission): Promise<Stored | undefined> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ ...submission, resolve, reject });
      if (this.draining) return;
      this.draining = true;
      queueMicrotask(() => void this.drain());
    });
  }

  private async drain(): Promise<void> {
    while (this.waiting.length > 0) {
      const group = this.nextGroup();
      try {
        const stored = await storeBatches(this.db, group);
        for (const { batch, resolve } of group) resolve(stored.get(batch.runId));
      } catch (error) {
        for (const { reject } of group) reject(error);
      }
    }
    this.draining = false;
  }

  private nextGroup(): Waiting[] {
    const group = new Map<string, Waiting>();
    let events = 0;
    this.waiting = this.waiting.filter((entry) => {
      if (events >= MAX_GROUP_EVENTS || group.has(entry.batch.runId)) return true;
      group.set(entry.batch.runId, entry);
      events += entry.batch.events.length;
      return false;
    });
    return [...group.values()];
  }
}
