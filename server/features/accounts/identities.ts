import { startSession } from "../../auth/sessions";
import type { ProviderConfig } from "../../platform/config";
import type { Context, Services } from "../../platform/context";
import { AppError } from "../../platform/errors";
import { auditAccount } from "../audit/record";
import { findInvite, redeemInvite } from "../workspaces/joining";
import { asActor, createUser } from "./users";

/** Whom a provider vouches for. */
export interface Visitor {
  subject: string;
  name: string;
  /** Present only if the provider has verified it. */
  email: string | undefined;
}

export interface Visit {
  provider: ProviderConfig;
  visitor: Visitor;
  address: string;
}

/** The pages have the words for each. */
export type ProviderRefusal = "NotInvited" | "Unverified" | "EmailTaken" | "IdentityTaken" | "BadInvite";

type Outcome = { sessionKey: string } | { refusal: ProviderRefusal };

/** Keyed by issuer, since another issuer may give the same subject to someone else. */
function keyOf({ provider, visitor }: Visit): { provider: string; subject: string } {
  return { provider: provider.issuer, subject: visitor.subject };
}

/**
 * An email never links an identity to an account that exists. Muster sends no mail, so an account's own address is
 * unverified, and someone could have taken a colleague's to catch their sign-in.
 */
export async function signInWithProvider(services: Services, visit: Visit, code: string | undefined): Promise<Outcome> {
  const { db, bus } = services;
  const { name, email } = visit.visitor;
  const how = `With ${visit.provider.name}, from ${visit.address}`;
  const known = await db.user.findFirst({ where: { identities: { some: keyOf(visit) } } });
  const namesake = !known && email ? await db.user.findUnique({ where: { email } }) : null;
  if (namesake) {
    const detail = `${how}, which is not connected to the account`;
    await auditAccount(db, namesake.id, { actor: asActor(namesake), action: "account.sign_in_failed", detail });
    return { refusal: "EmailTaken" };
  }
  if (code === undefined) {
    return known
      ? { sessionKey: await db.$transaction((tx) => startSession(tx, known, how)) }
      : { refusal: "NotInvited" };
  }
  const person = known ?? (email === undefined ? undefined : { name, email });
  if (!person) return { refusal: "Unverified" };
  const invite = await findInvite(db, code);
  const sessionKey = await db.$transaction(async (tx) => {
    const user = "id" in person ? person : await createUser(tx, person);
    if (!known) await tx.identity.create({ data: { ...keyOf(visit), userId: user.id } });
    await redeemInvite(tx, invite, asActor(user));
    return startSession(tx, user, how);
  });
  bus.announce({ workspaceId: invite.workspaceId }, { topic: "people" });
  return { sessionKey };
}

/** The person has proved both: the account by their session, and the identity at the provider. */
export function connectIdentity({ db, actor }: Context, visit: Visit): Promise<ProviderRefusal | undefined> {
  const { userId } = actor;
  return db.$transaction(async (tx) => {
    const { count } = await tx.identity.createMany({ data: { ...keyOf(visit), userId }, skipDuplicates: true });
    if (count > 0) await auditAccount(tx, userId, { actor, action: "account.connected", target: visit.provider.name });
    const isOwn = await tx.identity.count({ where: { ...keyOf(visit), userId } });
    return isOwn ? undefined : "IdentityTaken";
  });
}

export interface SignInMethods {
  hasPassword: boolean;
  providers: { id: string; name: string; connected: boolean }[];
}

export async function listSignInMethods({ db, config, actor }: Context): Promise<SignInMethods> {
  const user = await db.user.findUniqueOrThrow({ where: { id: actor.userId }, include: { identities: true } });
  return {
    hasPassword: user.passwordHash !== null,
    providers: config.providers.map(({ id, name, issuer }) => ({
      id,
      name,
      connected: user.identities.some(({ provider }) => provider === issuer),
    })),
  };
}

export async function disconnectIdentity(ctx: Context, providerId: string): Promise<void> {
  const { db, config, actor } = ctx;
  const provider = config.providers.find(({ id }) => id === providerId);
  if (!provider) throw new AppError("NOT_FOUND", "No such provider.");
  if (!(await listSignInMethods(ctx)).hasPassword) {
    throw new AppError("PRECONDITION_FAILED", "Set a password first, so that you can still sign in.");
  }
  await db.$transaction(async (tx) => {
    const { count } = await tx.identity.deleteMany({ where: { userId: actor.userId, provider: provider.issuer } });
    if (count > 0)
      await auditAccount(tx, actor.userId, { actor, action: "account.disconnected", target: provider.name });
  });
}
