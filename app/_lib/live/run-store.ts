import type { EventBatch } from "@muster/connector/protocol";
import { Signal } from "../signal";
import { RunLog, type LogSnapshot } from "./run-log";

/** How many runs are remembered once nobody is looking at them. */
export const KEPT_RUNS = 200;
/** How many of a run's latest items are remembered, unless it is kept whole. */
export const KEPT_ITEMS = 1000;

export interface RunSource {
  /** The next page of events after `afterSeq`; empty when there are none. */
  read(runId: string, afterSeq: number): Promise<Omit<EventBatch, "runId">>;
  /** Calls back once, when the screen is about to be drawn. */
  nextFrame(callback: () => void): void;
}

interface Entry {
  log: RunLog;
  view: Signal<LogSnapshot>;
  whole: boolean;
  /** The highest number known to exist. */
  latestSeq: number;
  /** Batches that came while a gap was being read; absent when none is. */
  held?: EventBatch[];
}

/** Gives every run's events to its log once and in order, however they arrive. */
export class RunStore {
  readonly #source: RunSource;
  readonly #entries = new Map<string, Entry>();
  readonly #changed = new Set<Entry>();

  constructor(source: RunSource) {
    this.#source = source;
  }

  view(runId: string): Signal<LogSnapshot> {
    return this.#entry(runId).view;
  }

  /** Keeps all of a run's items, and reads again any that were forgotten. Returns the way to let go. */
  keepWhole(runId: string): () => void {
    const entry = this.#entry(runId);
    entry.whole = true;
    if (entry.log.snapshot().skipped > 0) {
      entry.log = new RunLog();
      entry.view.set(entry.log.snapshot());
      void this.catchUp(runId, 0);
    }
    return () => {
      entry.whole = false;
      this.#touch(entry);
    };
  }

  /** Reads a run that is about to be looked at. */
  async preload(runId: string, latestSeq: number): Promise<void> {
    const stop = this.view(runId).subscribe(() => undefined);
    await this.catchUp(runId, latestSeq);
    this.#publish();
    stop();
  }

  receive(batch: EventBatch): void {
    const entry = this.#entry(batch.runId);
    if (!this.#apply(entry, batch)) entry.held?.push(batch);
    void this.catchUp(batch.runId, batch.firstSeq + batch.events.length - 1);
  }

  /** Reads whatever is missing up to `latestSeq`, if anyone is looking. After a failure, the next call tries again. */
  async catchUp(runId: string, latestSeq: number): Promise<void> {
    const entry = this.#entry(runId);
    entry.latestSeq = Math.max(entry.latestSeq, latestSeq);
    if (entry.held) return;

    while (entry.view.observed && entry.log.lastSeq < entry.latestSeq) {
      entry.held ??= [];
      const { log } = entry;
      const page = await this.#source.read(runId, log.lastSeq).catch(() => undefined);
      if (log !== entry.log) continue;
      if (!page?.events.length || !this.#apply(entry, page)) break;
      entry.held = entry.held.sort((a, b) => a.firstSeq - b.firstSeq).filter((batch) => !this.#apply(entry, batch));
    }
    entry.held = undefined;
  }

  /** False when the batch lies beyond a gap. */
  #apply(entry: Entry, { firstSeq, events }: Omit<EventBatch, "runId">): boolean {
    const seen = entry.log.lastSeq - firstSeq + 1;
    if (seen < 0) return false;
    if (seen >= events.length) return true;

    for (const event of events.slice(seen)) entry.log.append(event);
    this.#touch(entry);
    return true;
  }

  #touch(entry: Entry): void {
    // Not left to the next frame, which a hidden tab never draws.
    if (!entry.whole) entry.log.keepLast(KEPT_ITEMS);
    if (this.#changed.size === 0) this.#source.nextFrame(() => this.#publish());
    this.#changed.add(entry);
  }

  #publish(): void {
    const changed = [...this.#changed];
    this.#changed.clear();
    for (const { view, log } of changed) view.set(log.snapshot());
  }

  #entry(runId: string): Entry {
    const known = this.#entries.get(runId);
    if (known) return known;

    for (const [id, { view }] of this.#entries) {
      if (this.#entries.size < KEPT_RUNS) break;
      if (!view.observed) this.#entries.delete(id);
    }
    const log = new RunLog();
    const entry = { log, view: new Signal(log.snapshot()), whole: false, latestSeq: 0 };
    this.#entries.set(runId, entry);
    return entry;
  }
}
