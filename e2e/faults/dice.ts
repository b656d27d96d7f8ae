import { createHash } from "node:crypto";

/** Chance that repeats: the same seed gives the same throws. */
export class Dice {
  private throws = 0;

  constructor(private readonly seed: string) {}

  /** A whole number from `min` to `max`. */
  between(min: number, max: number): number {
    const digest = createHash("sha256").update(`${this.seed} ${this.throws++}`).digest();
    return min + (digest.readUInt32BE() % (max - min + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[this.between(0, items.length - 1)];
    if (item === undefined) throw new Error("There is nothing to pick from.");
    return item;
  }

  /** Deals every item once before any comes again, so that even a short series has them all. */
  *deal<Item>(items: readonly Item[], count: number): Generator<Item> {
    const deck: Item[] = [];
    for (let dealt = 0; dealt < count; dealt++) {
      if (deck.length === 0) deck.push(...items);
      yield* deck.splice(this.between(0, deck.length - 1), 1);
    }
  }
}
