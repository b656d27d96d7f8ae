import { setTimeout as sleep } from "node:timers/promises";

export interface Batching<Item, Result> {
  /** No two items of a batch have the same key, and those that share one keep their order. */
  keyOf: (item: Item) => string;
  /** Returns its results by key. A key may have none. */
  work: (items: Item[]) => Promise<Map<string, Result>>;
  /** A batch is full once its items' sizes, by default 1 each, reach this. */
  fullAt: number;
  sizeOf?: (item: Item) => number;
  /** A rest after each batch, which makes the next one larger. */
  pauseMs?: number;
}

interface Waiting<Item, Result> {
  item: Item;
  resolve: (result: Result | undefined) => void;
  reject: (error: unknown) => void;
}

/** Does its work at once when idle. What arrives during one batch shares the next, and so its query and its fsync. */
export class Batcher<Item, Result> {
  private waiting: Waiting<Item, Result>[] = [];
  private draining = false;

  constructor(private readonly batching: Batching<Item, Result>) {}

  add(item: Item): Promise<Result | undefined> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ item, resolve, reject });
      if (this.draining) return;
      this.draining = true;
      queueMicrotask(() => void this.drain());
    });
  }

  private async drain(): Promise<void> {
    const { work, pauseMs } = this.batching;
    while (this.waiting.length > 0) {
      const batch = this.nextBatch();
      try {
        const results = await work([...batch.values()].map(({ item }) => item));
        for (const [key, { resolve }] of batch) resolve(results.get(key));
      } catch (error) {
        for (const { reject } of batch.values()) reject(error);
      }
      if (pauseMs) await sleep(pauseMs);
    }
    this.draining = false;
  }

  private nextBatch(): Map<string, Waiting<Item, Result>> {
    const { keyOf, fullAt, sizeOf } = this.batching;
    const batch = new Map<string, Waiting<Item, Result>>();
    let size = 0;
    this.waiting = this.waiting.filter((entry) => {
      const key = keyOf(entry.item);
      if (size >= fullAt || batch.has(key)) return true;
      batch.set(key, entry);
      size += sizeOf?.(entry.item) ?? 1;
      return false;
    });
    return batch;
  }
}
