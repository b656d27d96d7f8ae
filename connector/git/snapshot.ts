import { existsSync, lstatSync } from "node:fs";
import { copyFile, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { type Checkout, nulSeparated, type RawPath } from "./checkout";

/** A larger file that git does not track is data, and copying it for every run would fill the disk. */
const MAX_UNTRACKED_BYTES = 50 * 2 ** 20;

export interface Position {
  /** Null before the first commit. */
  head: string | null;
  /** Null on a detached HEAD. */
  branch: string | null;
}

export interface Snapshot extends Position {
  /** The folder's files as they are on disk, and the rest of the repository as it is in the index. */
  tree: string;
  /** What is on disk but not in the tree: ignored, huge, or another repository. A folder ends in `/`. */
  unseen: RawPath[];
}

export async function positionOf(checkout: Checkout): Promise<Position> {
  const [head, ref] = await Promise.all([
    checkout.lookUp(["rev-parse", "--quiet", "--verify", "HEAD"]),
    checkout.lookUp(["symbolic-ref", "--quiet", "HEAD"]),
  ]);
  return { head, branch: ref?.replace(/^refs\/heads\//, "") ?? null };
}

export function isUnseen({ unseen }: Snapshot, path: RawPath): boolean {
  return unseen.some((other) => (other.endsWith("/") ? path.startsWith(other) : path === other));
}

/** The person's index knows which files are unchanged. Git tells by its time too, so the copy is no newer. */
async function copyIndex({ layout }: Checkout, copy: string): Promise<void> {
  const original = join(layout.gitDir, "index");
  if (!existsSync(original)) return;
  const seconds = Math.floor((await stat(original)).mtimeMs / 1000);
  await copyFile(original, copy);
  await utimes(copy, seconds, seconds);
}

/** Leaves the snapshot in `index`, a file that does not exist yet. */
export async function snapshotInto(checkout: Checkout, index: string): Promise<Snapshot> {
  await copyIndex(checkout, index);
  const listing = ["--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignored=matching"];
  // Looking into a submodule would run git there, under that one's configuration.
  const [position, lines] = await Promise.all([
    positionOf(checkout),
    checkout.fields(["status", ...listing, "--ignore-submodules=dirty", ...checkout.pathspec], { index }),
  ]);
  const unseen: RawPath[] = [];
  const changed: RawPath[] = [];
  for (const line of lines) {
    const code = line.slice(0, 2);
    const path = line.slice(3);
    const isHuge = (): boolean =>
      (lstatSync(checkout.locate(path), { throwIfNoEntry: false })?.size ?? 0) > MAX_UNTRACKED_BYTES;
    if (code === "!!" || (code === "??" && (path.endsWith("/") || isHuge()))) unseen.push(path);
    else if (!code.endsWith(" ")) changed.push(path);
  }
  if (changed.length > 0) {
    const input = nulSeparated(changed);
    await checkout.run(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], { index, input });
  }
  return { ...position, tree: await checkout.text(["write-tree"], { index }), unseen };
}

/** Records the folder's files, and changes nothing in the repository. */
export function takeSnapshot(checkout: Checkout): Promise<Snapshot> {
  return checkout.withScratch((scratch) => snapshotInto(checkout, join(scratch, "index")));
}
