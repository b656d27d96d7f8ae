import type { WorktreeRequest } from "@muster/connector/protocol";
import type { Thread, Tx } from "../../platform/database";
import { type Asked, isAskedOnlyBy } from "../runs/askers";

/** Keeps other people's work out of an owner's checkout, in a thread that has not chosen otherwise. */
export async function defaultToWorktree(tx: Tx, threadId: string): Promise<void> {
  await tx.thread.updateMany({ where: { id: threadId, worktree: null }, data: { worktree: true } });
}

interface Placed extends Asked {
  thread: Pick<Thread, "worktree" | "worktreeBy" | "kind" | "title"> | null;
  /** The run's own choice, which comes before its thread's. */
  worktree: boolean | null;
}

/** Nobody but a device's owner can let other people's requests into the checkout there. */
export function worktreeOf(run: Placed, ownerId: string): WorktreeRequest | undefined {
  const { thread, worktree } = run;
  if (!thread) return undefined;
  const isLetIn = isAskedOnlyBy(run, ownerId) || (thread.worktree === false && thread.worktreeBy === ownerId);
  if (!(worktree ?? (thread.worktree === true || !isLetIn))) return undefined;
  // A branch's name is seen by the device's owner, and by all who can read the remote.
  return { title: thread.kind === "open" ? thread.title : "Private thread" };
}

export interface LatestChange {
  runId: string;
  branch: string | null;
  worktree: boolean;
}

/** The latest run of a thread that changed files, and the branch that it was on. */
export function latestChangeIn(db: Tx, threadId: string): Promise<LatestChange | null> {
  return db.runChange.findFirst({
    where: { run: { threadId } },
    select: { runId: true, branch: true, worktree: true },
    orderBy: { run: { createdAt: "desc" } },
  });
}
