import { hashPassword } from "../../auth/passwords";
import type { Services } from "../../platform/context";
import type { Tx } from "../../platform/database";
import { AppError } from "../../platform/errors";
import { hashSecret } from "../../platform/secrets";
import { foundWorkspace } from "../workspaces/service";
import type { NewOwner } from "./schema";
import { issueToken } from "./tokens";
import { asActor, createUser, lockSignUps } from "./users";

export async function needsSetup(db: Tx): Promise<boolean> {
  return (await db.user.findFirst({ select: { id: true } })) === null;
}

export async function createOwner(
  { db, guards, secrets }: Services,
  input: NewOwner,
  address: string,
): Promise<{ workspace: string; token?: string }> {
  const passwordHash = await guards.setup(address, () => {
    if (hashSecret(input.setupToken) === hashSecret(secrets.setupToken)) return hashPassword(input.password);
    throw new AppError("FORBIDDEN", "Wrong setup token. Open the link that the server printed when it started.");
  });
  const { email, name } = input;
  return db.$transaction(async (tx) => {
    await lockSignUps(tx);
    if (!(await needsSetup(tx))) throw new AppError("CONFLICT", "This server already has an owner. Sign in instead.");
    const actor = asActor(await createUser(tx, { email, name, passwordHash }));
    const { id: workspaceId, slug } = await foundWorkspace(tx, actor, input.workspace);
    if (!input.issueToken) return { workspace: slug };
    return { workspace: slug, token: (await issueToken(tx, actor, { workspaceId, name: "Setup" })).token };
  });
}
