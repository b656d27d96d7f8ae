import { auditAccount } from "../features/audit/record";
import type { Services } from "../platform/context";
import { AppError } from "../platform/errors";
import { verifyPassword } from "./passwords";

export const SESSION_SECONDS = 30 * 24 * 3600;

interface SignIn {
  email: string;
  password: string;
  address: string;
}

/** Returns the new session's id. */
export async function signIn({ db, guards }: Services, { email, password, address }: SignIn): Promise<string> {
  // The account's limit is per address too, so that a stranger cannot lock its owner out.
  const user = await guards.signInByAddress(address, () =>
    guards.signInByAccount(`${address} ${email}`, async () => {
      const account = await db.user.findUnique({ where: { email } });
      if ((await verifyPassword(password, account?.passwordHash ?? undefined)) && account) return account;
      if (account) {
        const actor = { userId: account.id, name: account.name };
        await auditAccount(db, account.id, { actor, action: "account.sign_in_failed", detail: `From ${address}` });
      }
      throw new AppError("UNAUTHORIZED", "Wrong email or password.");
    }),
  );
  const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000);
  return db.$transaction(async (tx) => {
    const actor = { userId: user.id, name: user.name };
    await auditAccount(tx, user.id, { actor, action: "account.signed_in", detail: `With a password, from ${address}` });
    return (await tx.session.create({ data: { userId: user.id, expiresAt } })).id;
  });
}

export async function signOut({ db, bus }: Services, sessionId: string): Promise<void> {
  await db.session.deleteMany({ where: { id: sessionId } });
  bus.revokeCredential(sessionId);
}
