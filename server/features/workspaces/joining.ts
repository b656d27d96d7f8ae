import { hashPassword } from "../../auth/passwords";
import { provePassword } from "../../auth/sessions";
import type { Context, Services } from "../../platform/context";
import type { Prisma, Role, Tx } from "../../platform/database";
import { AppError } from "../../platform/errors";
import { hashSecret } from "../../platform/secrets";
import { issueToken } from "../accounts/tokens";
import { asActor, createUser } from "../accounts/users";
import { audit, type AuditActor } from "../audit/record";
import { reviewNamesakes } from "../devices/profile";
import { lockWorkspace } from "./lock";
import type { Acceptance } from "./schema";

const withNames = {
  workspace: { select: { slug: true, name: true } },
  creator: { select: { name: true } },
} satisfies Prisma.InviteInclude;

type OpenInvite = Prisma.InviteGetPayload<{ include: typeof withNames }>;

function badInvite(): AppError {
  return new AppError(
    "NOT_FOUND",
    "This invitation is used, expired or revoked, or its link is cut short. Ask for a new one.",
  );
}

export async function findInvite(db: Tx, code: string): Promise<OpenInvite> {
  const invite = await db.invite.findUnique({
    where: { codeHash: hashSecret(code), expiresAt: { gt: new Date() } },
    include: withNames,
  });
  if (!invite) throw badInvite();
  return invite;
}

/** Leaves the code unused. */
export async function previewInvite(
  db: Tx,
  code: string,
): Promise<{ workspace: { slug: string; name: string }; role: Role; invitedBy: string }> {
  const { workspace, role, creator } = await findInvite(db, code);
  return { workspace, role, invitedBy: creator.name };
}

export async function redeemInvite(tx: Tx, invite: OpenInvite, actor: AuditActor & { userId: string }): Promise<void> {
  const { id, workspaceId, role } = invite;
  await lockWorkspace(tx, workspaceId);
  if ((await tx.invite.deleteMany({ where: { id } })).count === 0) throw badInvite();
  const { count } = await tx.membership.createMany({
    data: { workspaceId, userId: actor.userId, role },
    skipDuplicates: true,
  });
  if (count === 0) throw new AppError("CONFLICT", `You are already in ${invite.workspace.name}. Sign in instead.`);
  await reviewNamesakes(tx, workspaceId, actor.userId);
  const detail = `Invited by ${invite.creator.name}`;
  await audit(tx, { workspaceId, actor, action: "member.joined", target: role, detail });
}

/** Creates an account, unless the email has one: then the password must be that account's, and its name stays. */
export async function acceptInvite(
  services: Services,
  { code, email, name, password, ...input }: Acceptance,
  address: string,
): Promise<{ workspace: string; token?: string }> {
  const { db, bus } = services;
  const invite = await findInvite(db, code);
  const { workspaceId } = invite;
  const account = (await db.user.count({ where: { email } }))
    ? await provePassword(
        services,
        { email, password, address },
        new AppError("UNAUTHORIZED", "That email already has an account. Give its password."),
      )
    : { email, name, passwordHash: await hashPassword(password) };
  const issued = await db.$transaction(async (tx) => {
    const actor = asActor("id" in account ? account : await createUser(tx, account));
    await redeemInvite(tx, invite, actor);
    return input.issueToken ? issueToken(tx, actor, { workspaceId, name: "Invitation" }) : undefined;
  });
  bus.announce({ workspaceId }, { topic: "people" });
  return { workspace: invite.workspace.slug, token: issued?.token };
}

/** For someone who is signed in. */
export async function joinByInvite({ db, bus, actor }: Context, code: string): Promise<{ workspace: string }> {
  const invite = await findInvite(db, code);
  await db.$transaction((tx) => redeemInvite(tx, invite, actor));
  bus.announce({ workspaceId: invite.workspaceId }, { topic: "people" });
  return { workspace: invite.workspace.slug };
}
