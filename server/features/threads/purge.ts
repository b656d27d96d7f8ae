import type { Db } from "../../platform/database";
import { dropEvents } from "../runs/retention";

const SLICE = 100;

/** Removes one slice of what a deleted thread holds, or at last the thread. */
async function removeSlice(db: Db, threadId: string): Promise<unknown> {
  const select = { id: true } as const;
  const file = await db.attachment.findFirst({ where: { threadId }, select });
  if (file) return db.attachment.deleteMany({ where: file });

  const runs = await db.run.findMany({ where: { threadId }, select, orderBy: { createdAt: "desc" }, take: SLICE });
  const runIds = runs.map(({ id }) => id);
  if (runIds.length > 0) {
    await dropEvents(db, runIds);
    return db.run.deleteMany({ where: { id: { in: runIds } } });
  }

  const messages = await db.message.findMany({ where: { threadId }, select, orderBy: { seq: "desc" }, take: SLICE });
  if (messages.length > 0) return db.message.deleteMany({ where: { id: { in: messages.map(({ id }) => id) } } });
  return db.thread.deleteMany({ where: { id: threadId } });
}

/**
 * Removes the rows of deleted threads, the last deleted first, until none is left or the time is up. One statement for a
 * long thread would keep the embedded database from everyone else for a minute.
 */
export async function purgeThreads(db: Db, patienceMs: number): Promise<void> {
  for (const end = Date.now() + patienceMs; Date.now() < end;) {
    const thread = await db.thread.findFirst({
      where: { deletedAt: { not: null } },
      select: { id: true },
      orderBy: { deletedAt: "desc" },
    });
    if (!thread) return;
    await removeSlice(db, thread.id);
  }
}
