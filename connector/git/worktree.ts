import { setTimeout as sleep } from "node:timers/promises";
import type { Checkout } from "./checkout";
import { GitError } from "./command";
import { positionOf } from "./snapshot";

const CHECKOUT_TIMEOUT_MS = 10 * 60_000;
const LARGE_CHECKOUT_MS = 500;

export function branchName(title: string, id: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return `muster/${[...words.slice(0, 5).map((word) => Array.from(word).slice(0, 12).join("")), id].join("-")}`;
}

/** Registers a worktree that has no files yet. A new branch starts at the checkout's HEAD. */
export async function addWorktree(source: Checkout, top: string, branch: string): Promise<void> {
  const exists = await source.lookUp(["rev-parse", "--quiet", "--verify", `refs/heads/${branch}`]);
  if (!exists && !(await positionOf(source)).head) {
    throw new GitError("conflict", "The repository has no commit yet for a worktree to start from.");
  }
  // Git still lists a worktree whose folder was deleted by hand.
  await source.run(["worktree", "remove", top], { inRepository: true, accept: () => true });
  const target = exists ? [top, branch] : ["--no-track", "-b", branch, top, "HEAD"];
  await source.run(["worktree", "add", "--no-checkout", ...target], { inRepository: true });
}

/** Apart from `addWorktree`, since a worktree can have filters of its own to switch off. */
export async function fillWorktree(worktree: Checkout): Promise<void> {
  const began = Date.now();
  const options = { inRepository: true, timeoutMs: CHECKOUT_TIMEOUT_MS };
  await worktree.run(["read-tree", "--reset", "-u", "HEAD"], options);
  if (Date.now() - began < LARGE_CHECKOUT_MS) return;
  // Git rereads the files that date from the same second as the index, and would for every snapshot.
  await sleep(1020 - (Date.now() % 1000));
  await worktree.run(["update-index", "-q", "--refresh"], options);
}

/** Whether another branch has all of this one's commits. A pushed copy of it does not count, nor another thread's. */
export async function isMerged(checkout: Checkout, branch: string): Promise<boolean> {
  const containing = [`--contains=refs/heads/${branch}`, "--format=%(refname)", "refs/heads", "refs/remotes"];
  const refs = await checkout.text(["for-each-ref", ...containing]);
  return refs.split("\n").some((ref) => ref !== "" && !/^refs\/(heads|remotes\/[^/]+)\/muster\//.test(ref));
}

/** Why the worktree must stay, if it must. */
export async function workIn(worktree: Checkout, branch: string): Promise<string | undefined> {
  if ((await positionOf(worktree)).branch !== branch) return "it is on another branch";
  const status = await worktree.text([
    "status",
    "--porcelain",
    "--untracked-files=normal",
    "--ignore-submodules=dirty",
  ]);
  if (status !== "") return "it has uncommitted changes";
  return (await isMerged(worktree, branch)) ? undefined : "its branch is not merged";
}

export async function removeWorktree(source: Checkout, top: string, branch: string): Promise<void> {
  await source.run(["worktree", "remove", top], { inRepository: true });
  await source.run(["branch", "--delete", "--force", branch], { inRepository: true });
}
