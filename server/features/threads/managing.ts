import { LIVE_STATUSES } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import type { Role, Tx } from "../../platform/database";
import { AppError } from "../../platform/errors";
import { usableAgent } from "../agents/directory";
import { endRuns } from "../runs/ending";
import { stopRuns } from "../runs/stopping";
import { WRITER_ROLES } from "../workspaces/access";
import { peopleIn } from "../workspaces/colleagues";
import { directAgentOf, mayManage, threadToWriteIn, type WritableThread } from "./access";
import { audienceOf } from "./audience";
import { checkProject } from "./creating";
import { purgeThreads } from "./purge";
import type { AgentMode, ThreadAgentRef, ThreadChange, ThreadPerson } from "./schema";
import { appendNote } from "./timeline";

const PURGE_PATIENCE_MS = 2000;

/** Commits a change, and tells those who could read the thread before it and `alsoTell`. */
async function change(
  { db, bus }: Context,
  thread: WritableThread,
  work: (tx: Tx) => Promise<unknown>,
  alsoTell?: string,
): Promise<void> {
  await db.$transaction(work);
  const audience = audienceOf(thread);
  if (alsoTell) audience.userIds?.push(alsoTell);
  bus.announce(audience, { topic: "threads" });
  bus.announce(audience, { topic: "messages", threadId: thread.id });
}

function onlyTheManager(what: string): AppError {
  return new AppError("FORBIDDEN", `Only the thread's creator, or an admin who is in it, can ${what}.`);
}

export async function updateThread(ctx: Context, { threadId, archived, ...settings }: ThreadChange): Promise<void> {
  const thread = await threadToWriteIn(ctx, threadId);
  if (settings.title && thread.kind === "direct")
    throw new AppError("BAD_REQUEST", "A direct thread cannot be renamed.");
  await checkProject(ctx, thread.workspaceId, settings.projectId);
  const archivedAt = archived === undefined ? undefined : archived ? new Date() : null;
  await change(ctx, thread, async (tx) => {
    const { worktree } = settings;
    const worktreeBy = worktree === undefined ? undefined : ctx.actor.userId;
    await tx.thread.update({ where: { id: threadId }, data: { ...settings, archivedAt, worktreeBy } });
    // It decides whose files an agent changes, so everyone should see who chose.
    if (worktree !== undefined && worktree !== thread.worktree) {
      const state = worktree === null ? "back to its default" : worktree ? "on" : "off";
      await appendNote(tx, threadId, `${ctx.actor.name} turned this thread’s worktree ${state}.`);
    }
  });
}

/** Only a machine's owner can erase the record of what other people have run on it. */
function spareGuestRuns(tx: Tx, threadId: string, deleterId: string): Promise<number> {
  return tx.$executeRaw`
    UPDATE "Run" run SET "threadId" = NULL, "triggerId" = NULL FROM "Device" device
    WHERE run."threadId" = ${threadId}::uuid AND run."startedAt" IS NOT NULL AND device.id = run."deviceId"
      AND device."ownerId" NOT IN (run."requesterId", ${deleterId}::uuid)`;
}

/** Its messages, files and runs go with it. Housekeeping removes what is left of a long one. */
export async function deleteThread(ctx: Context, threadId: string): Promise<void> {
  const thread = await threadToWriteIn(ctx, threadId);
  if (!mayManage(thread, ctx.actor.userId, thread.role)) {
    throw thread.kind === "direct"
      ? new AppError("FORBIDDEN", "Messages between two people can only be archived.")
      : onlyTheManager("delete it");
  }
  // No end from a device will find its run, so they end here, which also counts their usage.
  await endRuns(ctx, { threadId }, { status: "cancelled" });
  await change(ctx, thread, async (tx) => {
    await spareGuestRuns(tx, threadId, ctx.actor.userId);
    // Private and without members, it passes no access filter.
    await tx.thread.updateMany({
      where: { id: threadId },
      data: { deletedAt: new Date(), kind: "private", directKey: null },
    });
    await tx.threadMember.deleteMany({ where: { threadId } });
  });
  await purgeThreads(ctx.db, PURGE_PATIENCE_MS);
  ctx.bus.announce(audienceOf(thread), { topic: "inbox" });
}

async function privateThread(ctx: Context, threadId: string, roles?: Role[]): ReturnType<typeof threadToWriteIn> {
  const thread = await threadToWriteIn(ctx, threadId, roles);
  if (thread.kind !== "private") throw new AppError("BAD_REQUEST", "Only a private thread's members can be changed.");
  return thread;
}

export async function addMember(ctx: Context, { threadId, userId }: ThreadPerson): Promise<void> {
  const thread = await privateThread(ctx, threadId);
  const [person] = await peopleIn(ctx.db, thread.workspaceId, [userId]);
  async function add(tx: Tx): Promise<void> {
    const { count } = await tx.threadMember.createMany({ data: { threadId, userId }, skipDuplicates: true });
    if (count > 0) await appendNote(tx, threadId, `${ctx.actor.name} added ${person?.name ?? "someone"}.`);
  }
  await change(ctx, thread, add, userId);
}

export async function removeMember(ctx: Context, { threadId, userId }: ThreadPerson): Promise<void> {
  const { db, bus, actor } = ctx;
  const isLeaving = userId === actor.userId;
  const thread = await privateThread(ctx, threadId, isLeaving ? [...WRITER_ROLES, "viewer"] : WRITER_ROLES);
  if (!isLeaving && !mayManage(thread, actor.userId, thread.role)) throw onlyTheManager("remove others");
  await change(ctx, thread, async (tx) => {
    const seat = await tx.threadMember.findUnique({
      where: { threadId_userId: { threadId, userId } },
      include: { user: true },
    });
    if (!seat) return;
    await appendNote(tx, threadId, isLeaving ? `${actor.name} left.` : `${actor.name} removed ${seat.user.name}.`);
    await tx.threadMember.deleteMany({ where: { threadId, userId } });
    // An agent of theirs that answers everything would go on bringing the thread to their machine.
    await tx.threadAgent.updateMany({
      where: { threadId, mode: "all", agent: { device: { ownerId: userId } } },
      data: { mode: "mention" },
    });
    if ((await tx.threadMember.count({ where: { threadId } })) === 0) {
      throw new AppError("PRECONDITION_FAILED", "You are its last member. Archive or delete the thread instead.");
    }
  });
  const live = await db.run.findMany({ where: { threadId, status: { in: [...LIVE_STATUSES] } }, select: { id: true } });
  bus.exclude(thread.workspaceId, userId, { threadId, runIds: live.map(({ id }) => id) });
  await stopRuns(ctx, { threadId, requesterId: userId });
}

export async function setAgentMode(ctx: Context, { threadId, agentId, mode }: AgentMode): Promise<void> {
  const thread = await threadToWriteIn(ctx, threadId);
  await usableAgent(ctx, thread.workspaceId, agentId);
  if (directAgentOf(thread) === agentId) throw new AppError("BAD_REQUEST", "An agent answers every direct message.");
  const seat = { threadId, agentId };
  await change(ctx, thread, (tx) =>
    tx.threadAgent.upsert({ where: { threadId_agentId: seat }, create: { ...seat, mode }, update: { mode } }),
  );
}

/** "New conversation": the agent's next turn here remembers nothing, and is shown nothing from before. */
export async function clearConversation(ctx: Context, { threadId, agentId }: ThreadAgentRef): Promise<void> {
  const thread = await threadToWriteIn(ctx, threadId);
  const agent = await usableAgent(ctx, thread.workspaceId, agentId);
  const seat = { threadId, agentId };
  await change(ctx, thread, async (tx) => {
    const { seq: clearedAtSeq } = await appendNote(
      tx,
      threadId,
      `${ctx.actor.name} started a new conversation with @${agent.name}.`,
    );
    await tx.threadAgent.upsert({
      where: { threadId_agentId: seat },
      create: { ...seat, clearedAtSeq },
      update: { clearedAtSeq },
    });
  });
}
