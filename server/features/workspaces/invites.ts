import type { Context } from "../../platform/context";
import type { Role } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { type Page, wholeList } from "../../platform/page";
import { hashSecret, newSecret } from "../../platform/secrets";
import { daysFromNow } from "../../platform/time";
import { audit } from "../audit/record";
import { ADMIN_ROLES, membershipIn, workspacesOf } from "./access";
import { asMember } from "./lock";
import { requireManaged } from "./roles";
import type { NewInvite } from "./schema";

export async function createInvite(
  ctx: Context,
  { workspace, role, days }: NewInvite,
  origin: string,
): Promise<{ id: string; code: string; url: string; expiresAt: Date }> {
  const { actor, bus } = ctx;
  const code = newSecret("msi_");
  const expiresAt = daysFromNow(days);
  const { id, workspaceId } = await asMember(ctx, { workspace, roles: ADMIN_ROLES }, async (tx, own) => {
    const { workspaceId } = own;
    requireManaged(own.role, role);
    await audit(tx, { workspaceId, actor, action: "member.invited", target: role });
    return tx.invite.create({
      data: { workspaceId, role, expiresAt, creatorId: actor.userId, codeHash: hashSecret(code) },
    });
  });
  bus.announce({ workspaceId }, { topic: "people" });
  return { id, code, url: `${origin}/invite/${code}`, expiresAt };
}

export interface InviteView {
  id: string;
  role: Role;
  createdAt: Date;
  expiresAt: Date;
  creator: { id: string; name: string };
}

export async function listInvites(ctx: Context, workspace: string): Promise<Page<InviteView>> {
  const { workspaceId } = await membershipIn(ctx, workspace, ADMIN_ROLES);
  return wholeList(
    await ctx.db.invite.findMany({
      where: { workspaceId, expiresAt: { gt: new Date() } },
      select: { id: true, role: true, createdAt: true, expiresAt: true, creator: { select: { id: true, name: true } } },
      orderBy: { createdAt: "desc" },
    }),
  );
}

/** Any admin may revoke any invitation, since that can only keep someone out. */
export async function revokeInvite({ db, bus, actor }: Context, id: string): Promise<void> {
  const invite = await db.invite.findFirst({ where: { id, workspace: workspacesOf(actor, ADMIN_ROLES) } });
  const { workspaceId, role } = found(invite, "invitation");
  await db.$transaction(async (tx) => {
    const { count } = await tx.invite.deleteMany({ where: { id } });
    if (count === 0)
      throw new AppError("CONFLICT", "That invitation has just been used or revoked. Check the members.");
    await audit(tx, { workspaceId, actor, action: "member.invite_revoked", target: role });
  });
  bus.announce({ workspaceId }, { topic: "people" });
}
