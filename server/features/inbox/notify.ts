// These only write rows, in their caller's transaction. The courier finds them after the commit.
import { RunOptions } from "@muster/connector/protocol";
import type { Prisma, Run, Tx } from "../../platform/database";
import { mentionedNames } from "../messages/mentions";
import type { AnnouncedRun } from "../runs/announce";
import { threadsVisibleTo } from "../threads/access";
import { asPerson, recipientFields } from "./access";

const MAX_NAMES = 200;
const MARKED_AT_ONCE = 500;

interface Said {
  id: string;
  threadId: string;
  text: string;
  userId?: string | null;
  runId?: string | null;
  isDirect: boolean;
}

/** Tells the people whom a message mentions or is sent to, if they may read it. Any other costs no query. */
export async function notifyMentions(
  tx: Tx,
  { id: messageId, threadId, text, userId, runId, isDirect }: Said,
): Promise<void> {
  const handles = mentionedNames(text).slice(0, MAX_NAMES);
  const isToPerson = isDirect && Boolean(userId);
  if (handles.length === 0 && !isToPerson) return;
  const people = await tx.user.findMany({
    // A run's requester hears of its reply anyway.
    where: {
      ...(isToPerson ? { threadSeats: { some: { threadId } } } : { handle: { in: handles } }),
      ...(runId && { runs: { none: { id: runId } } }),
    },
    select: recipientFields,
  });
  for (const person of people.filter(({ id }) => id !== userId)) {
    const thread = await tx.thread.findFirst({
      where: { id: threadId, AND: threadsVisibleTo(asPerson(person)) },
      select: { workspaceId: true },
    });
    if (!thread) continue;
    await tx.notification.createMany({
      data: { ...thread, kind: "mention", userId: person.id, placeId: threadId, messageId },
    });
  }
}

/** An approval goes to the agent's owner and approvers, and a question to the requester: to each of them once. */
export async function notifyAsk(tx: Tx, askId: string): Promise<void> {
  const { kind, run, notifications } = await tx.ask.findUniqueOrThrow({
    where: { id: askId },
    select: {
      kind: true,
      notifications: { select: { userId: true } },
      run: {
        select: {
          id: true,
          workspaceId: true,
          threadId: true,
          requesterId: true,
          device: { select: { ownerId: true } },
          agent: { select: { approvers: { select: { userId: true } } } },
        },
      },
    },
  });
  const approvers = [run.device.ownerId, ...run.agent.approvers.map(({ userId }) => userId)];
  const about = {
    kind: "ask" as const,
    workspaceId: run.workspaceId,
    placeId: run.threadId ?? run.id,
    askId,
    runId: run.id,
  };
  await tx.notification.createMany({
    data: (kind === "approval" ? approvers : [run.requesterId])
      .filter((userId) => !notifications.some((told) => told.userId === userId))
      .map((userId) => ({ ...about, userId })),
  });
}

/** Tells the requester that a run finished or failed. A run that was stopped is no news. */
export async function notifyRunEnded(tx: Tx, run: AnnouncedRun & Pick<Run, "kind" | "options">): Promise<void> {
  // A script may make a thousand calls, and it is there to take their answers.
  const isScripts = run.status === "completed" && RunOptions.safeParse(run.options).data?.scripted;
  // An autopilot tells of its rounds in its digest, and at once when it pauses.
  if (run.status === "cancelled" || run.kind === "think" || run.kind === "round" || isScripts) return;
  const { id: runId, workspaceId, requesterId: userId } = run;
  await tx.notification.createMany({
    data: { kind: "run", userId, workspaceId, placeId: run.threadId ?? runId, runId },
  });
}

/** Marks news as read, in slices, since an inbox that nobody reads has no bound. Returns how many. */
export async function markSeen(tx: Tx, which: Prisma.NotificationWhereInput): Promise<number> {
  const where = { ...which, readAt: null, askId: null };
  for (let marked = 0; ;) {
    const unread = await tx.notification.findMany({
      where,
      select: { id: true },
      orderBy: { createdAt: "desc" },
      take: MARKED_AT_ONCE,
    });
    const ids = unread.map(({ id }) => id);
    if (ids.length > 0) await tx.notification.updateMany({ where: { id: { in: ids } }, data: { readAt: new Date() } });
    marked += ids.length;
    if (ids.length < MARKED_AT_ONCE) return marked;
  }
}

/**
 * Marks a thread's mentions and finished runs as read. If it returns true, announce `{ topic: "inbox" }` to the person
 * after the commit.
 */
export async function markThreadSeen(tx: Tx, userId: string, threadId: string): Promise<boolean> {
  return (await markSeen(tx, { userId, placeId: threadId })) > 0;
}
