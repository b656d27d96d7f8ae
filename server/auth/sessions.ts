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
      throw new AppError("UNAUTHORIZED", "Wrong email or password.");
    }),
  );
  const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000);
  return (await db.session.create({ data: { userId: user.id, expiresAt } })).id;
}

export async function signOut({ db, bus }: Services, sessionId: string): Promise<void> {
  await db.session.deleteMany({ where: { id: sessionId } });
  bus.revokeCredential(sessionId);
}
