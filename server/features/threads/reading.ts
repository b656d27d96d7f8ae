import { LIVE_STATUSES } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import type { Db, Prisma, ResponseMode, Run } from "../../platform/database";
import { found } from "../../platform/errors";
import { olderThan, type Page, timeCursor, toPage } from "../../platform/page";
import { type LatestChange, latestChangeIn } from "../changes/worktree";
import { markThreadSeen } from "../inbox/notify";
import { membershipIn, WRITER_ROLES } from "../workspaces/access";
import { mayManage, threadsVisibleTo } from "./access";
import type { ReadMark, ThreadQuery } from "./schema";
import { markReadThrough } from "./timeline";

const threadFields = {
  id: true,
  title: true,
  kind: true,
  lastSeq: true,
  createdAt: true,
  activeAt: true,
  archivedAt: true,
  project: { select: { id: true, name: true } },
  members: { select: { userId: true, user: { select: { id: true, name: true, handle: true } } } },
} satisfies Prisma.ThreadSelect;

type ThreadRow = Prisma.ThreadGetPayload<{ select: typeof threadFields }> & { reads: { seq: number }[] };

export interface ThreadView extends Omit<ThreadRow, "reads" | "members"> {
  /** Who may read a thread that is not open. */
  members: { id: string; name: string; handle: string }[];
  /** The last message that the caller has read. */
  readSeq: number;
  /** An agent has unfinished work here. */
  working: boolean;
  /** An agent waits for a person. */
  waiting: boolean;
}

export interface ThreadDetails extends ThreadView {
  chainTurns: number;
  chainTokens: number | null;
  /** Null until someone chooses, or asks another person's agent. */
  worktree: boolean | null;
  latestChange: LatestChange | null;
  /** Those with a mode of their own or a past here. The others answer mentions. */
  agents: { agentId: string; mode: ResponseMode }[];
  canWrite: boolean;
  canManage: boolean;
}

type Work = Pick<Run, "threadId" | "status">[];

/** Asked of the few live runs. Nested in a thread's query, it would go through all that the thread ever had. */
async function workIn(db: Db, where: { workspaceId: string } | { threadId: string }): Promise<Work> {
  const live = { ...where, status: { in: [...LIVE_STATUSES] } };
  const groups = await db.run.groupBy({ by: ["threadId", "status"], where: live });
  return groups;
}

function threadView({ reads, members, ...thread }: ThreadRow, work: Work, userId: string): ThreadView {
  const runs = work.filter(({ threadId }) => threadId === thread.id);
  const other = thread.kind === "direct" ? members.find((member) => member.userId !== userId) : undefined;
  return {
    ...thread,
    title: other?.user.name ?? thread.title,
    members: members.map(({ user }) => user),
    readSeq: reads[0]?.seq ?? 0,
    working: runs.length > 0,
    waiting: runs.some((run) => run.status === "waiting"),
  };
}

export async function listThreads(
  ctx: Context,
  { workspace, archived, cursor, limit }: ThreadQuery,
): Promise<Page<ThreadView>> {
  const { userId } = ctx.actor;
  const { workspaceId } = await membershipIn(ctx, workspace);
  const threads = await ctx.db.thread.findMany({
    where: {
      workspaceId,
      archivedAt: archived ? { not: null } : null,
      AND: [threadsVisibleTo(ctx.actor), olderThan("activeAt", cursor)],
    },
    select: { ...threadFields, reads: { where: { userId }, select: { seq: true } } },
    orderBy: [{ activeAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  const work = await workIn(ctx.db, { workspaceId });
  const views = threads.map((thread) => threadView(thread, work, userId));
  return toPage(views, limit, (thread) => timeCursor(thread.activeAt, thread.id));
}

export async function getThread({ db, actor }: Context, threadId: string): Promise<ThreadDetails> {
  const { userId } = actor;
  const row = await db.thread.findUnique({
    where: { id: threadId, AND: threadsVisibleTo(actor) },
    select: {
      ...threadFields,
      creatorId: true,
      chainTurns: true,
      chainTokens: true,
      worktree: true,
      reads: { where: { userId }, select: { seq: true } },
      agents: { select: { agentId: true, mode: true } },
      workspace: { select: { memberships: { where: { userId }, select: { role: true } } } },
    },
  });
  const { workspace, creatorId, chainTurns, chainTokens, worktree, agents, ...thread } = found(row, "thread");
  const role = workspace.memberships[0]?.role ?? "viewer";
  return {
    ...threadView(thread, await workIn(db, { threadId }), userId),
    chainTurns,
    chainTokens,
    worktree,
    agents,
    latestChange: await latestChangeIn(db, threadId),
    canWrite: WRITER_ROLES.includes(role),
    canManage: mayManage({ ...thread, creatorId }, userId, role),
  };
}

export async function markRead({ db, bus, actor }: Context, { threadId, seq }: ReadMark): Promise<void> {
  const thread = await db.thread.findUnique({
    where: { id: threadId, AND: threadsVisibleTo(actor) },
    select: { workspaceId: true },
  });
  const reader = { ...found(thread, "thread"), userIds: [actor.userId] };
  if (await markReadThrough(db, threadId, actor.userId, seq)) bus.announce(reader, { topic: "threads" });
  if (await markThreadSeen(db, actor.userId, threadId)) bus.announce(reader, { topic: "inbox" });
}
