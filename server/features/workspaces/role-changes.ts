import { LIVE_STATUSES } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import type { Device, Role, Tx } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { deleteTokens } from "../accounts/tokens";
import { audit, type AuditActor } from "../audit/record";
import { dismissDevices, markUnpaired } from "../devices/unpairing";
import { stopRuns } from "../runs/stopping";
import { ADMIN_ROLES, WRITER_ROLES } from "./access";
import { asMember } from "./lock";
import { requireManaged, rolesManagedBy } from "./roles";
import type { MemberRef, RoleChange } from "./schema";

interface Seat {
  workspaceId: string;
  userId: string;
}

/** A viewer starts nothing, and a paired device would let them. */
async function takeAgents(tx: Tx, { workspaceId, userId }: Seat, actor: AuditActor): Promise<Device[]> {
  await tx.pairingCode.deleteMany({ where: { workspaceId, userId } });
  await tx.agentShare.deleteMany({ where: { userId, agent: { workspaceId } } });
  await tx.agentApprover.deleteMany({ where: { userId, agent: { workspaceId } } });
  // Recorded here, so that the runs stop even if the server does first.
  await tx.run.updateMany({
    where: { workspaceId, requesterId: userId, status: { in: [...LIVE_STATUSES] } },
    data: { cancelRequested: true },
  });
  return markUnpaired(tx, { workspaceId, ownerId: userId }, actor);
}

/** What they wrote stays. Returns the ids of their tokens. */
async function takeSeat(tx: Tx, seat: Seat, actor: AuditActor): Promise<string[]> {
  const { workspaceId, userId } = seat;
  await tx.membership.delete({ where: { workspaceId_userId: seat } });
  // A place opens nothing to an outsider. It stays where nobody could give it back should they return.
  const withOthers = { workspaceId, kind: "private", members: { some: { userId: { not: userId } } } } as const;
  await tx.threadMember.deleteMany({ where: { userId, thread: withOthers } });
  await tx.notification.deleteMany({ where: seat });
  return deleteTokens(tx, seat, actor);
}

async function requireOtherOwner(tx: Tx, { workspaceId, userId }: Seat): Promise<void> {
  if (await tx.membership.count({ where: { workspaceId, role: "owner", userId: { not: userId } } })) return;
  throw new AppError("CONFLICT", "A workspace needs an owner, and this is its last. Make someone else an owner first.");
}

/** Gives a member another role, or none, and takes from them all that the old one allowed. */
async function reseat(ctx: Context, { workspace, userId }: MemberRef, role: Role | undefined): Promise<void> {
  const { actor, bus } = ctx;
  const isLeaving = userId === actor.userId && !role;
  const losesAgents = !role || !WRITER_ROLES.includes(role);

  const roles = isLeaving ? undefined : ADMIN_ROLES;
  const { workspaceId, devices, tokenIds } = await asMember(ctx, { workspace, roles }, async (tx, own) => {
    const { workspaceId } = own;
    const seat = { workspaceId, userId };
    const member = found(await tx.membership.findFirst({ where: seat, include: { user: true } }), "member");
    if (!isLeaving) requireManaged(own.role, member.role);
    if (role) requireManaged(own.role, role);
    if (member.role === "owner" && role !== "owner") await requireOtherOwner(tx, seat);

    const entry = { workspaceId, actor, target: isLeaving ? "" : member.user.name };
    if (!role) await audit(tx, { ...entry, action: isLeaving ? "member.left" : "member.removed" });
    else if (role !== member.role) {
      await tx.membership.updateMany({ where: seat, data: { role } });
      await audit(tx, { ...entry, action: "member.role_changed", detail: `From ${member.role} to ${role}` });
    }
    await tx.invite.deleteMany({ where: { workspaceId, creatorId: userId, role: { notIn: rolesManagedBy(role) } } });
    return {
      workspaceId,
      devices: losesAgents ? await takeAgents(tx, seat, actor) : [],
      tokenIds: role ? [] : await takeSeat(tx, seat, actor),
    };
  });

  if (!role) bus.evict(workspaceId, userId);
  for (const id of tokenIds) bus.revokeCredential(id);
  await dismissDevices(ctx, devices);
  if (losesAgents) await stopRuns(ctx, { workspaceId, OR: [{ requesterId: userId }, { passedOnBy: { has: userId } }] });
  for (const topic of ["people", "devices", "threads"] as const) bus.announce({ workspaceId }, { topic });
}

export function setRole(ctx: Context, { role, ...member }: RoleChange): Promise<void> {
  return reseat(ctx, member, role);
}

/** Removing oneself is leaving, which any role may. */
export function removeMember(ctx: Context, member: MemberRef): Promise<void> {
  return reseat(ctx, member, undefined);
}
