import { lstatSync } from "node:fs";
import { join } from "node:path";
import type { Checkout, RawPath } from "./checkout";
import { GitError } from "./command";
import { isUnseen, type Snapshot, snapshotInto } from "./snapshot";
import { applyOnto, type Change, changesBetween, refuseFiltered, refuseOver, SUBMODULE, transplant } from "./trees";

interface Span {
  before: string;
  after: string;
  /** Files that only came into view or left it, as when `.gitignore` changed. They were not created or deleted. */
  spared: RawPath[];
}

/** Whether git would destroy something that no snapshot holds in order to write this file. */
function wouldOverwrite(checkout: Checkout, now: Snapshot, path: RawPath): boolean {
  if (
    now.unseen.some((other) => other.startsWith(`${path}/`) || (!other.endsWith("/") && path.startsWith(`${other}/`)))
  ) {
    return true;
  }
  return isUnseen(now, path) && lstatSync(checkout.locate(path), { throwIfNoEntry: false }) !== undefined;
}

/** The files that a span shows as added or deleted although they were on disk throughout. */
export function sparedIn(checkout: Checkout, changes: Change[], before: Snapshot, after: Snapshot): RawPath[] {
  return changes.flatMap(({ path, from, to }) =>
    (!from && isUnseen(before, path)) || (!to && isUnseen(after, path) && wouldOverwrite(checkout, after, path))
      ? path
      : [],
  );
}

async function plan(checkout: Checkout, span: Span, now: Snapshot): Promise<{ tree: string; changes: Change[] }> {
  const spared = new Set(span.spared);
  const undo = [...(await changesBetween(checkout, span.after, span.before)).values()].filter(
    ({ path }) => !spared.has(path),
  );
  const { merged, conflicts } = await transplant(checkout, undo, await changesBetween(checkout, span.after, now.tree));
  const { tree, displaced } = await applyOnto(checkout, now.tree, merged);
  const blocked = merged
    .filter(({ path, from }) => !from && wouldOverwrite(checkout, now, path))
    .map(({ path }) => path);
  refuseOver(
    checkout,
    [...conflicts, ...displaced, ...blocked],
    (names) => `Later changes to ${names} are in the way, so nothing was reverted. Revert those first.`,
  );
  refuseOver(
    checkout,
    merged.flatMap(({ path, from, to }) => ([from, to].some((entry) => entry?.startsWith(SUBMODULE)) ? path : [])),
    (names) => `The run moved the submodule ${names}, so nothing was reverted. Use a terminal.`,
  );
  await refuseFiltered(checkout, merged);
  return { tree, changes: merged };
}

function explainLoss(error: unknown): never {
  if (!(error instanceof GitError) || error.code === "conflict") throw error;
  const message = `This run's snapshots can no longer be read, as after git gc, so nothing was reverted. (${error.message})`;
  throw new GitError("conflict", message, { cause: error });
}

/** Undoes a span in the files, wholly or not at all. The person's index and branch stay as they are. */
export function revertSpan(checkout: Checkout, span: Span): Promise<{ before: Snapshot; fileCount: number }> {
  return checkout.withScratch(async (scratch) => {
    const index = join(scratch, "index");
    const now = await snapshotInto(checkout, index);
    const { tree, changes } = await plan(checkout, span, now).catch(explainLoss);
    if (changes.length === 0) throw new GitError("conflict", "The files no longer have any of this run's changes.");
    await checkout.run(["update-index", "-q", "--ignore-submodules", "--refresh"], { index, accept: () => true });
    // The rehearsal refuses if a file was saved a moment ago.
    await checkout.run(["read-tree", "-m", "-u", "--dry-run", now.tree, tree], { index });
    const { exitCode, stderr } = await checkout.run(["read-tree", "-m", "-u", now.tree, tree], {
      index,
      accept: () => true,
    });
    // Git only warns of a file that it cannot delete.
    if (exitCode === 0 && stderr === "") return { before: now, fileCount: changes.length };
    await checkout.run(["read-tree", "--reset", tree], { index });
    await checkout.run(["read-tree", "--reset", "-u", now.tree], { index, accept: () => true });
    throw new GitError("failed", `A file could not be written, so the others were put back. ${stderr}`);
  });
}
