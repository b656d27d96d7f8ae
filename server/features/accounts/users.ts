import { PROGRAM_TYPES } from "@muster/connector/protocol";
import type { Tx, User } from "../../platform/database";
import { AppError } from "../../platform/errors";
import { freeName } from "../../platform/free-name";
import type { AuditActor } from "../audit/record";
import { handleFor } from "./slug";

export function asActor({ id, name }: Pick<User, "id" | "name">): AuditActor & { userId: string } {
  return { userId: id, name };
}

/** Makes sign-ups take turns, so that two cannot both be the first, or take the same handle. */
export async function lockSignUps(tx: Tx): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('sign-ups'))`;
}

export async function createUser(tx: Tx, user: { email: string; name: string; passwordHash?: string }): Promise<User> {
  await lockSignUps(tx);
  if (await tx.user.count({ where: { email: user.email } })) {
    throw new AppError("CONFLICT", "That email already has an account. Sign in to it.");
  }
  const base = handleFor(user.name, user.email);
  const similar = await tx.user.findMany({ where: { handle: { startsWith: base } }, select: { handle: true } });
  // An agent of the same name or type would be started by every mention of them.
  const agents = await tx.agent.findMany({ where: { activeName: { startsWith: base } }, select: { name: true } });
  const taken = new Set([...PROGRAM_TYPES, ...similar.map(({ handle }) => handle), ...agents.map(({ name }) => name)]);
  return tx.user.create({ data: { ...user, handle: freeName(base, taken) } });
}
