import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Checkout } from "./checkout";
import { GitError } from "./command";
import type { Position } from "./snapshot";
import {
  type Change,
  changesBetween,
  listChanges,
  refuseFiltered,
  refuseOver,
  transplant,
  treeOf,
  updateIndex,
} from "./trees";

const UNFINISHED = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply"];

interface CommitOrder extends Position {
  tree: string;
  message: string;
  /** Whether what is staged is a person's, and so must be kept. */
  keepsStaged: boolean;
}

export function branchOf({ branch }: Position): string {
  if (!branch) throw new GitError("conflict", "The folder is on no branch. Switch to one there, then try again.");
  return branch;
}

/** Copies objects, and all that they lead to, from the snapshots' store into the repository. `^id` leaves out. */
async function adopt(checkout: Checkout, revisions: string[]): Promise<void> {
  const input = Buffer.from(`${revisions.join("\n")}\n`);
  const pack = await checkout.run(["pack-objects", "--revs", "--stdout", "--quiet"], { input });
  await checkout.run(["unpack-objects", "-q"], { input: pack.stdout, inRepository: true });
}

/** Commits exactly `tree`, provided that the branch is still at `head`. No file is written and no hook runs. */
export async function commitTree(checkout: Checkout, order: CommitOrder): Promise<string> {
  const { head, tree, message, keepsStaged } = order;
  const ref = `refs/heads/${branchOf(order)}`;
  if (UNFINISHED.some((name) => existsSync(join(checkout.layout.gitDir, name)))) {
    throw new GitError("conflict", "A merge or rebase is under way in the folder. Finish it there first.");
  }
  const base = await treeOf(checkout, head);
  const changes = [...(await changesBetween(checkout, base, tree)).values()];
  if (changes.length === 0) throw new GitError("conflict", "There is nothing to commit.");
  await refuseFiltered(checkout, changes);

  // The index has to follow the branch, or it would hold the commit's reverse.
  const staged = await listChanges(checkout, ["diff-index", "--cached", "--ita-invisible-in-index", base]);
  const { merged, conflicts } = await transplant(checkout, changes, keepsStaged ? staged : new Map<string, Change>());
  refuseOver(checkout, conflicts, (names) => `Other changes to ${names} are staged. Commit or unstage those first.`);

  const signs = (await checkout.lookUp(["config", "--type=bool", "commit.gpgSign"])) === "true";
  const commit = await checkout.text(["commit-tree", tree, ...(head ? ["-p", head] : []), ...(signs ? ["-S"] : [])], {
    input: Buffer.from(`${message.replaceAll("\r\n", "\n")}\n`),
  });
  const restaged = merged.flatMap(({ path, to }) => (to && staged.has(path) ? to.replace(/^\d+ /, "") : []));
  await adopt(checkout, [commit, ...restaged, ...(head ? [`^${head}`] : [])]);

  await updateIndex(checkout, merged, { inRepository: true });
  try {
    await checkout.run(["update-ref", "-m", "commit: from Muster", ref, commit, head ?? ""], { inRepository: true });
  } catch (error) {
    await updateIndex(
      checkout,
      merged.map(({ path, from, to }) => ({ path, from: to, to: from })),
      { inRepository: true },
    );
    throw error;
  }
  return commit;
}
