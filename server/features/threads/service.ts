import { LIVE_STATUSES } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import { createOnce } from "../../platform/create-once";
import type { Prisma } from "../../platform/database";
import { found } from "../../platform/errors";
import { olderThan, type Page, timeCursor, toPage } from "../../platform/page";
import { membershipIn, WRITER_ROLES } from "../workspaces/access";
import { threadsVisibleTo } from "./access";
import type { NewThread, ThreadProject, ThreadQuery } from "./schema";

const threadFields = {
  id: true,
  title: true,
  lastSeq: true,
  createdAt: true,
  activeAt: true,
  project: { select: { id: true, name: true } },
  runs: { where: { status: { in: [...LIVE_STATUSES] } }, select: { status: true } },
} satisfies Prisma.ThreadSelect;

type ThreadRow = Prisma.ThreadGetPayload<{ select: typeof threadFields }>;

export interface ThreadView extends Omit<ThreadRow, "runs"> {
  /** An agent has unfinished work here. */
  working: boolean;
  /** An agent waits for a person. */
  waiting: boolean;
}

function threadView({ runs, ...thread }: ThreadRow): ThreadView {
  return { ...thread, working: runs.length > 0, waiting: runs.some((run) => run.status === "waiting") };
}

async function checkProject({ db }: Context, workspaceId: string, projectId: string | null): Promise<void> {
  if (projectId === null) return;
  found(await db.project.findFirst({ where: { id: projectId, removedAt: null, device: { workspaceId } } }), "project");
}

export async function createThread(ctx: Context, { workspace, ...input }: NewThread): Promise<{ id: string }> {
  const { workspaceId } = await membershipIn(ctx, workspace, WRITER_ROLES);
  await checkProject(ctx, workspaceId, input.projectId);
  const thread = { ...input, workspaceId, creatorId: ctx.actor.userId };
  const created = await createOnce(
    () => ctx.db.thread.create({ data: thread, select: { id: true } }),
    () => ctx.db.thread.findFirst({ where: thread, select: { id: true } }),
  );
  ctx.bus.announce({ workspaceId }, { topic: "threads" });
  return created;
}

export async function listThreads(ctx: Context, { workspace, cursor, limit }: ThreadQuery): Promise<Page<ThreadView>> {
  const { workspaceId } = await membershipIn(ctx, workspace);
  const threads = await ctx.db.thread.findMany({
    where: { workspaceId, AND: [threadsVisibleTo(ctx.actor), olderThan("activeAt", cursor)] },
    select: threadFields,
    orderBy: [{ activeAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  return toPage(threads.map(threadView), limit, (thread) => timeCursor(thread.activeAt, thread.id));
}

export async function getThread({ db, actor }: Context, threadId: string): Promise<ThreadView> {
  const thread = await db.thread.findFirst({
    where: { id: threadId, ...threadsVisibleTo(actor) },
    select: threadFields,
  });
  return threadView(found(thread, "thread"));
}

export async function setThreadProject(ctx: Context, { threadId, projectId }: ThreadProject): Promise<void> {
  const thread = await ctx.db.thread.findFirst({ where: { id: threadId, ...threadsVisibleTo(ctx.actor) } });
  const { workspaceId } = found(thread, "thread");
  await membershipIn(ctx, { id: workspaceId }, WRITER_ROLES);
  await checkProject(ctx, workspaceId, projectId);
  await ctx.db.thread.update({ where: { id: threadId }, data: { projectId } });
  ctx.bus.announce({ workspaceId }, { topic: "threads" });
}
