import { randomBytes } from "node:crypto";
import { hashPassword } from "../../auth/passwords";
import { endSessions, provePassword } from "../../auth/sessions";
import type { Context } from "../../platform/context";
import type { Db } from "../../platform/database";
import { AppError } from "../../platform/errors";
import { auditAccount } from "../audit/record";
import type { PasswordChange } from "./schema";

/** Ends every other session. Someone who has signed in only through a provider has no current password to give. */
export async function changePassword(ctx: Context, input: PasswordChange, address: string): Promise<void> {
  const { db, bus, actor } = ctx;
  const user = await db.user.findUniqueOrThrow({ where: { id: actor.userId } });
  if (user.passwordHash !== null) {
    await provePassword(
      ctx,
      { email: user.email, password: input.currentPassword, address },
      new AppError("FORBIDDEN", "That is not your current password."),
    );
  }
  const passwordHash = await hashPassword(input.newPassword);
  const ended = await db.$transaction(async (tx) => {
    const { count } = await tx.user.updateMany({
      where: { id: user.id, passwordHash: user.passwordHash },
      data: { passwordHash },
    });
    if (count === 0) throw new AppError("CONFLICT", "Your password has just been changed elsewhere. Sign in again.");
    await auditAccount(tx, user.id, { actor, action: "account.password_changed", detail: `From ${address}` });
    return endSessions(tx, user.id, actor.credentialId);
  });
  for (const id of ended) bus.revokeCredential(id);
}

/** For whoever runs the server. Gives the account a random password, and ends all its sessions. */
export async function resetPassword(db: Db, email: string): Promise<{ password: string; endedSessions: string[] }> {
  const password = randomBytes(12).toString("hex");
  const passwordHash = await hashPassword(password);
  return db.$transaction(async (tx) => {
    const [user] = await tx.user.updateManyAndReturn({ where: { email }, data: { passwordHash } });
    if (!user) throw new AppError("NOT_FOUND", `No account has the email ${email}. Check its spelling.`);
    const actor = { name: "The server's operator" };
    await auditAccount(tx, user.id, { actor, action: "account.password_reset", target: user.name });
    return { password, endedSessions: await endSessions(tx, user.id) };
  });
}

export async function signOutEverywhere({ db, bus, actor }: Context): Promise<void> {
  const ended = await db.$transaction(async (tx) => {
    await auditAccount(tx, actor.userId, { actor, action: "account.signed_out_everywhere" });
    return endSessions(tx, actor.userId);
  });
  for (const id of ended) bus.revokeCredential(id);
}
