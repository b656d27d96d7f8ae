import { asActor } from "../features/accounts/users";
import { auditAccount } from "../features/audit/record";
import type { Services } from "../platform/context";
import type { Tx, User } from "../platform/database";
import { AppError } from "../platform/errors";
import { newSecret } from "../platform/secrets";
import { verifyPassword } from "./passwords";
import { sessionIdOf } from "./session-cookie";

export const SESSION_SECONDS = 30 * 24 * 3600;

interface Claim {
  email: string;
  password: string;
  address: string;
}

/** Every check of a password goes through here, so that all share one limit on guesses and one log of them. */
export function provePassword({ db, guards }: Services, claim: Claim, refusal: AppError): Promise<User> {
  const { email, password, address } = claim;
  // The account's limit is per address too, so that a stranger cannot lock its owner out.
  return guards.signInByAddress(address, () =>
    guards.signInByAccount(`${address} ${email}`, async () => {
      const user = await db.user.findUnique({ where: { email } });
      if ((await verifyPassword(password, user?.passwordHash ?? undefined)) && user) return user;
      if (user) {
        const detail = `Wrong password, from ${address}`;
        await auditAccount(db, user.id, { actor: asActor(user), action: "account.sign_in_failed", detail });
      }
      throw refusal;
    }),
  );
}

/** Returns the new session's key. `detail` tells the audit log how and from where. */
export async function startSession(tx: Tx, user: User, detail: string): Promise<string> {
  await auditAccount(tx, user.id, { actor: asActor(user), action: "account.signed_in", detail });
  const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000);
  const key = newSecret();
  await tx.session.create({ data: { id: sessionIdOf(key), userId: user.id, expiresAt } });
  return key;
}

export async function signIn(services: Services, claim: Claim): Promise<string> {
  const refusal = new AppError("UNAUTHORIZED", "Wrong email or password.");
  const user = await provePassword(services, claim, refusal);
  return services.db.$transaction(async (tx) => {
    // A password that changed while it was being checked must not open a session that outlives the change.
    const unchanged = await tx.$executeRaw`
      SELECT 1 FROM "User" WHERE id = ${user.id}::uuid AND "passwordHash" = ${user.passwordHash} FOR SHARE`;
    if (unchanged === 0) throw refusal;
    return startSession(tx, user, `With a password, from ${claim.address}`);
  });
}

export async function signOut({ db, bus }: Services, key: string): Promise<void> {
  const sessionId = sessionIdOf(key);
  await db.session.deleteMany({ where: { id: sessionId } });
  bus.revokeCredential(sessionId);
}

/** Returns the ids of the sessions that it ended, whose sockets the caller drops after the commit. */
export async function endSessions(tx: Tx, userId: string, exceptId?: string): Promise<string[]> {
  const sessions = await tx.session.findMany({ where: { userId, id: { not: exceptId } }, select: { id: true } });
  const ids = sessions.map(({ id }) => id);
  await tx.session.deleteMany({ where: { id: { in: ids } } });
  return ids;
}
