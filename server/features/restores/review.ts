import type { Context } from "../../platform/context";
import type { Tx } from "../../platform/database";
import { AppError } from "../../platform/errors";
import { type Page, wholeList } from "../../platform/page";
import { deleteTokens } from "../accounts/tokens";
import { audit } from "../audit/record";
import { dismissDevices, markUnpaired } from "../devices/unpairing";
import { membershipIn } from "../workspaces/access";
import type { RestoredCredential } from "./schema";
import { restoredWebhooks, revokeWebhooks } from "./webhooks";

/** What opens the workspace again, although it may have been revoked after the backup. Empty once reviewed. */
export async function restoredCredentials(tx: Tx, workspaceId: string): Promise<RestoredCredential[]> {
  const { restoredAt, awaitsReview } = await tx.workspace.findUniqueOrThrow({ where: { id: workspaceId } });
  if (!restoredAt || !awaitsReview) return [];
  const where = { workspaceId, createdAt: { lte: restoredAt } };
  const orderBy = { createdAt: "asc" } as const;
  const members = await tx.membership.findMany({ where, orderBy, include: { user: true } });
  const devices = await tx.device.findMany({
    where: { ...where, unpairedAt: null },
    orderBy,
    include: { owner: true },
  });
  const unexpired = { ...where, expiresAt: { gt: new Date() } };
  const tokens = await tx.apiToken.findMany({ where: unexpired, orderBy, include: { user: true } });
  return [
    ...members.map(({ role, user }) => ({ id: user.id, kind: "member" as const, name: role, holder: user.email })),
    ...devices.map(({ id, name, owner }) => ({ id, kind: "device" as const, name, holder: owner.email })),
    ...tokens.map(({ id, name, user }) => ({ id, kind: "token" as const, name, holder: user.email })),
    ...(await restoredWebhooks(tx, workspaceId, restoredAt)),
  ];
}

export async function listRestored(ctx: Context, workspace: string): Promise<Page<RestoredCredential>> {
  const { workspaceId } = await membershipIn(ctx, workspace, ["owner"]);
  return wholeList(await restoredCredentials(ctx.db, workspaceId));
}

/** The review is closed for good, so nothing that was meant to go may stay unnoticed. */
function refuseUnlisted(revoke: string[], listed: RestoredCredential[]): void {
  // No review is open, which the caller says.
  if (listed.length === 0) return;
  for (const id of revoke) {
    const kind = listed.find((credential) => credential.id === id)?.kind;
    if (kind === "member") throw new AppError("BAD_REQUEST", `${id} is a member. Remove them with members.remove.`);
    if (!kind)
      throw new AppError("NOT_FOUND", `${id} is not among what the restore brought back. Load the list again.`);
  }
}

/** Revokes the devices, tokens and webhooks named, and keeps the rest. */
export async function confirmRestore(ctx: Context, workspace: string, revoke: string[]): Promise<void> {
  const { db, bus, actor } = ctx;
  const { workspaceId } = await membershipIn(ctx, workspace, ["owner"]);
  const unwanted = { id: { in: revoke }, workspace: { id: workspaceId, awaitsReview: true } };
  const { devices, tokenIds } = await db.$transaction(async (tx) => {
    refuseUnlisted(revoke, await restoredCredentials(tx, workspaceId));
    const revoked = {
      devices: await markUnpaired(tx, unwanted, actor),
      tokenIds: await deleteTokens(tx, unwanted, actor),
    };
    const { count } = await tx.workspace.updateMany({ where: unwanted.workspace, data: { awaitsReview: false } });
    if (count === 0) throw new AppError("CONFLICT", "No restore awaits review in this workspace.");
    await revokeWebhooks(tx, workspaceId, revoke, actor);
    await audit(tx, { workspaceId, actor, action: "workspace.restore_confirmed" });
    return revoked;
  });
  for (const id of tokenIds) bus.revokeCredential(id);
  await dismissDevices(ctx, devices);
  bus.announce({ workspaceId }, { topic: "people" });
}
