import type { EventBatch } from "@muster/connector/protocol";
import { Signal } from "../signal";
import { RunLog, type LogSnapshot } from "./run-log";

/** How many runs are remembered once nobody is looking at them. */
export const KEPT_RUNS = 200;

export interface RunSource {
  /** The next page of events after `afterSeq`; empty when there are none. */
  read(runId: string, afterSeq: number): Promise<Omit<EventBatch, "runId">>;
  /** Calls back once, when the screen is about to be drawn. */
  nextFrame(callback: () => void): void;
}

interface Entry {
  log: RunLog;
  view: Signal<LogSnapshot>;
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
      const page = await this.#source.read(runId, entry.log.lastSeq).catch(() => undefined);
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
    if (this.#changed.size === 0) this.#source.nextFrame(() => this.#publish());
    this.#changed.add(entry);
    return true;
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
    const entry = { log, view: new Signal(log.snapshot()), latestSeq: 0 };
    this.#entries.set(runId, entry);
    return entry;
  }
}
