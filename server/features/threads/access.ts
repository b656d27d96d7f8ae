import type { AgentActor, Context, Person } from "../../platform/context";
import type { Prisma, Role } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { ADMIN_ROLES, membershipIn, workspacesOf, WRITER_ROLES } from "../workspaces/access";
import { audienceFields } from "./audience";

/** Of the threads in a workspace that the person belongs to. No role opens a private one. */
export function threadsOpenTo(userId: string): Prisma.ThreadWhereInput {
  return { OR: [{ kind: "open" }, { members: { some: { userId } } }] };
}

/** An agent reads its run's own thread and the workspace's open ones, if its owner lets it read history at all. */
export function threadsVisibleTo(actor: Person | AgentActor): Prisma.ThreadWhereInput {
  if (actor.type === "person") return { workspace: workspacesOf(actor), ...threadsOpenTo(actor.userId) };
  const own = actor.threadId ? [{ id: actor.threadId }] : [];
  return {
    workspaceId: actor.workspaceId,
    OR: actor.may.mayReadHistory ? [{ kind: "open" }, ...own] : [{ id: { in: [] } }],
  };
}

export const writingFields = {
  ...audienceFields,
  id: true,
  creatorId: true,
  directKey: true,
  archivedAt: true,
  chainTurns: true,
  chainTokens: true,
  worktree: true,
  project: true,
  agents: { select: { agentId: true, mode: true } },
} satisfies Prisma.ThreadSelect;

export type WritableThread = Prisma.ThreadGetPayload<{ select: typeof writingFields }>;

export async function threadToWriteIn(
  ctx: Context,
  threadId: string,
  roles = WRITER_ROLES,
): Promise<WritableThread & { role: Role }> {
  const { db, actor } = ctx;
  const row = await db.thread.findUnique({
    where: { id: threadId, AND: threadsVisibleTo(actor) },
    select: { ...writingFields, workspace: { select: { memberships: { where: { userId: actor.userId } } } } },
  });
  const { workspace, ...thread } = found(row, "thread");
  const writer = workspace.memberships.find(({ role }) => roles.includes(role));
  // Anyone else gets the usual refusal.
  const { role } = writer ?? (await membershipIn(ctx, { id: thread.workspaceId }, roles));
  return { ...thread, role };
}

export function refuseIfArchived({ archivedAt }: WritableThread): void {
  if (archivedAt) throw new AppError("PRECONDITION_FAILED", "This thread is archived. Restore it first.");
}

export async function threadToPostIn(ctx: Context, threadId: string): Promise<WritableThread> {
  const thread = await threadToWriteIn(ctx, threadId);
  refuseIfArchived(thread);
  return thread;
}

/** Whether someone who can see a thread may delete it, and remove others from it. */
export function mayManage(
  thread: Pick<WritableThread, "kind" | "creatorId" | "members">,
  userId: string,
  role: Role,
): boolean {
  if (!WRITER_ROLES.includes(role)) return false;
  // A conversation between two people is neither's to destroy.
  if (thread.kind === "direct") return thread.members.length === 1;
  return thread.creatorId === userId || ADMIN_ROLES.includes(role);
}

/** The agent that a direct thread is with, if it is with one. */
export function directAgentOf({ directKey, agents }: Pick<WritableThread, "directKey" | "agents">): string | undefined {
  return agents.find(({ agentId }) => directKey?.includes(agentId))?.agentId;
}

export function agentIsOff(): AppError {
  return new AppError("PRECONDITION_FAILED", "That agent is turned off in this thread. Change its mode first.");
}

export function refuseIfOff(thread: WritableThread, agentId: string): void {
  if (thread.agents.some((seat) => seat.agentId === agentId && seat.mode === "off")) throw agentIsOff();
}
