import type { Context } from "../../platform/context";
import type { Tx, Workspace } from "../../platform/database";
import { AppError } from "../../platform/errors";
import { freeName } from "../../platform/free-name";
import { slugify } from "../accounts/slug";
import { audit, type AuditActor } from "../audit/record";
import { ADMIN_ROLES, membershipIn, workspacesOf } from "./access";

export async function foundWorkspace(tx: Tx, owner: AuditActor & { userId: string }, name: string): Promise<Workspace> {
  // Two that want the same slug at once take turns.
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('slugs'))`;
  const base = slugify(name, 48) || "workspace";
  const similar = await tx.workspace.findMany({ where: { slug: { startsWith: base } }, select: { slug: true } });
  const slug = freeName(base, new Set(similar.map((other) => other.slug)));
  const workspace = await tx.workspace.create({
    data: { slug, name, memberships: { create: { userId: owner.userId, role: "owner" } } },
  });
  await audit(tx, { workspaceId: workspace.id, actor: owner, action: "workspace.created", target: name });
  return workspace;
}

/** A workspace's owner can invite anyone to the server, so only those who already can may create one. */
export async function createWorkspace({ db, actor }: Context, name: string): Promise<{ workspace: string }> {
  if (!(await db.workspace.count({ where: workspacesOf(actor, ADMIN_ROLES) }))) {
    throw new AppError("FORBIDDEN", "Only an owner or admin of a workspace can create another. Ask one of them.");
  }
  return { workspace: (await db.$transaction((tx) => foundWorkspace(tx, actor, name))).slug };
}

/** The slug stays, and with it every link and script. */
export async function renameWorkspace(ctx: Context, workspace: string, name: string): Promise<void> {
  const { workspaceId } = await membershipIn(ctx, workspace, ADMIN_ROLES);
  await ctx.db.$transaction(async (tx) => {
    await tx.workspace.update({ where: { id: workspaceId }, data: { name } });
    await audit(tx, { workspaceId, actor: ctx.actor, action: "workspace.renamed", target: name });
  });
  ctx.bus.announce({ workspaceId }, { topic: "people" });
}
