import type { WorktreeRequest } from "@muster/connector/protocol";
import type { Thread, Tx } from "../../platform/database";

/** Keeps other people's work out of an owner's checkout, in a thread that has not chosen otherwise. */
export async function defaultToWorktree(tx: Tx, threadId: string): Promise<void> {
  await tx.thread.updateMany({ where: { id: threadId, worktree: null }, data: { worktree: true } });
}

/** `own` is the run's own choice, which comes before its thread's. */
export function worktreeOf(
  thread: Pick<Thread, "worktree" | "kind" | "title"> | null,
  own: boolean | null,
): WorktreeRequest | undefined {
  if (!thread || !(own ?? thread.worktree)) return undefined;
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
