import * as z from "zod";
import type { Checkout, RawPath } from "./checkout";
import { withinOwnLines } from "./own-lines";
import type { Snapshot } from "./snapshot";
import { type Change, changesBetween, type Entry, mergeEntry, treeOf } from "./trees";

const StoredEntry = z.string().nullable();

/** A thread's part in one file of a checkout that a person works in too. It lapses when the file is committed. */
export const Share = z.object({
  path: z.string(),
  /** The file in HEAD, and on disk, when the thread last changed it. */
  committed: StoredEntry,
  left: StoredEntry,
  /** HEAD's file with the thread's changes alone. Absent when they cannot be told from the person's. */
  own: StoredEntry.optional(),
});
export type Share = z.infer<typeof Share>;

export async function uncommittedIn(checkout: Checkout, { head, tree }: Snapshot): Promise<Map<RawPath, Change>> {
  return changesBetween(checkout, await treeOf(checkout, head), tree);
}

/** The thread's version, now that the file on disk is `present`. Edits to the thread's own lines are followed. */
async function ownVersion(checkout: Checkout, share: Share, present: Entry): Promise<Entry | undefined> {
  const { committed, left, own } = share;
  if (own === undefined || present === left) return own;
  const isIntact = (await mergeEntry(checkout, committed, present, own)) === present;
  if (isIntact) return own;
  const edited = await mergeEntry(checkout, left, own, present);
  return edited && withinOwnLines(checkout, { committed, own, edited });
}

/** Adds what happened between two snapshots to a thread's shares. */
export async function addToShares(
  checkout: Checkout,
  shares: Share[],
  before: Snapshot,
  after: Snapshot,
): Promise<Share[]> {
  const [changes, dirtyBefore, dirtyAfter] = await Promise.all([
    changesBetween(checkout, before.tree, after.tree),
    uncommittedIn(checkout, before),
    uncommittedIn(checkout, after),
  ]);
  const byPath = new Map(shares.map((share) => [share.path, share]));
  for (const { path, from, to } of changes.values()) {
    const earlier = byPath.get(path);
    const dirty = dirtyBefore.get(path);
    const stillDirty = dirtyAfter.get(path);
    byPath.delete(path);
    if (!stillDirty) continue;
    let start: Entry | undefined = dirty ? dirty.from : from;
    if (dirty && earlier?.committed === dirty.from) start = await ownVersion(checkout, earlier, from);
    const own = start === undefined ? undefined : await mergeEntry(checkout, from, start, to);
    byPath.set(path, { path, committed: stillDirty.from, left: to, own });
  }
  return [...byPath.values()].filter(({ path, committed }) => dirtyAfter.get(path)?.from === committed);
}

/** What of the uncommitted changes is the thread's. */
export async function pickShares(
  checkout: Checkout,
  shares: Share[],
  uncommitted: Map<RawPath, Change>,
): Promise<{ changes: Change[]; entangled: RawPath[] }> {
  const changes: Change[] = [];
  const entangled: RawPath[] = [];
  for (const share of shares) {
    const change = uncommitted.get(share.path);
    if (change?.from !== share.committed) continue;
    const to = await ownVersion(checkout, share, change.to);
    if (to === undefined) entangled.push(share.path);
    else if (to !== change.from) changes.push({ ...change, to });
  }
  return { changes, entangled };
}
