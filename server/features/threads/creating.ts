import { randomUUID } from "node:crypto";
import type { Context } from "../../platform/context";
import { createOnce } from "../../platform/create-once";
import type { Prisma } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { usableAgent } from "../agents/directory";
import { peopleIn } from "../workspaces/colleagues";
import { membershipIn, WRITER_ROLES } from "../workspaces/access";
import { audienceFields, audienceOf } from "./audience";
import type { DirectThread, NewThread } from "./schema";

export async function checkProject(
  { db }: Context,
  workspaceId: string,
  projectId: string | null | undefined,
): Promise<void> {
  if (!projectId) return;
  found(await db.project.findFirst({ where: { id: projectId, removedAt: null, device: { workspaceId } } }), "project");
}

interface Parties {
  userIds: string[];
  agentId: string | undefined;
}

async function create(
  { db, bus }: Context,
  thread: Prisma.ThreadCreateManyInput,
  { userIds, agentId }: Parties,
  same: Prisma.ThreadWhereInput,
): Promise<{ id: string }> {
  const select = { id: true, ...audienceFields };
  const members = { create: [...new Set(userIds)].map((userId) => ({ userId })) };
  const agents = { create: agentId ? { agentId, mode: "all" as const } : [] };
  const created = await createOnce(
    () => db.thread.create({ data: { ...thread, members, agents }, select }),
    () => db.thread.findFirst({ where: same, select }),
  );
  bus.announce(audienceOf(created), { topic: "threads" });
  return { id: created.id };
}

export async function createThread(ctx: Context, input: NewThread): Promise<{ id: string }> {
  const { id, title, projectId, agentId, userIds } = input;
  const { userId: creatorId } = ctx.actor;
  const { workspaceId } = await membershipIn(ctx, input.workspace, WRITER_ROLES);
  await checkProject(ctx, workspaceId, projectId);
  await peopleIn(ctx.db, workspaceId, userIds);
  if (agentId) await usableAgent(ctx, workspaceId, agentId);
  const thread = { id, title, projectId, workspaceId, creatorId, kind: input.private ? "private" : "open" } as const;
  return create(ctx, thread, { userIds: input.private ? [creatorId, ...userIds] : [], agentId }, thread);
}

/** The caller's one direct thread with a person or an agent, created on first use. */
export async function openDirectThread(
  ctx: Context,
  { workspace, userId, agentId }: DirectThread,
): Promise<{ id: string }> {
  const { db, actor } = ctx;
  const { workspaceId } = await membershipIn(ctx, workspace, WRITER_ROLES);
  if (userId === actor.userId) throw new AppError("BAD_REQUEST", "For notes to yourself, start a private thread.");
  const people = await peopleIn(db, workspaceId, userId ? [userId] : []);
  const title = agentId
    ? (await usableAgent(ctx, workspaceId, agentId)).name
    : [actor, ...people].map(({ name }) => name).join(", ");
  const userIds = userId ? [actor.userId, userId] : [actor.userId];
  const same = { workspaceId, directKey: [actor.userId, userId ?? agentId].sort().join(" ") };
  return create(
    ctx,
    { ...same, id: randomUUID(), title, kind: "direct", creatorId: actor.userId },
    { userIds, agentId },
    same,
  );
}
