import type { Journal } from "../runner/journal/journal";
import type { Runner } from "../runner/runner";

interface Following {
  journal?: Journal;
  waits: Set<{ offset: number; wake: (isLive: boolean) => void }>;
}

/** Wakes the scripts that wait on runs. They read the journals themselves. */
export class Followers {
  private readonly runs = new Map<string, Following>();

  constructor(private readonly runner: Runner) {}

  /** Resolves true when the journal is longer than `offset` bytes, or false when no more of it is to come from here. */
  follow(id: string, offset = Infinity): Promise<boolean> {
    return new Promise((wake) => {
      const following = this.following(id);
      following?.waits.add({ offset, wake });
      if (following) this.wake(following);
      else wake(false);
    });
  }

  add(journal: Journal): void {
    const following = this.following(journal.start.id);
    if (following) following.journal = journal.on("written", () => this.wake(following));
  }

  private following(id: string): Following | undefined {
    if (this.runs.has(id) || !this.runner.get(id)) return this.runs.get(id);
    const following: Following = { waits: new Set() };
    this.runs.set(id, following);
    void this.runner.done(id).then(() => {
      this.runs.delete(id);
      for (const { wake } of following.waits) wake(false);
    });
    return following;
  }

  private wake({ journal, waits }: Following): void {
    if (!journal) return;
    for (const wait of waits) {
      if (!journal.isFinished && journal.written.offset <= wait.offset) continue;
      waits.delete(wait);
      wait.wake(!journal.isFinished);
    }
  }
}
