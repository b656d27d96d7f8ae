import { hashPassword } from "../../auth/passwords";
import type { Services } from "../../platform/context";
import type { Tx } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { hashSecret } from "../../platform/secrets";
import type { NewOwner } from "./schema";
import { handleFor, slugify } from "./slug";
import { issueToken } from "./tokens";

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
  const slug = slugify(input.workspace, 48) || "workspace";
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`LOCK TABLE "User" IN EXCLUSIVE MODE`;
    if (!(await needsSetup(tx))) throw new AppError("CONFLICT", "This server already has an owner. Sign in instead.");
    const user = await tx.user.create({
      data: {
        email,
        name,
        handle: handleFor(name, email),
        passwordHash,
        memberships: { create: { role: "owner", workspace: { create: { slug, name: input.workspace } } } },
      },
      include: { memberships: true },
    });
    const { workspaceId } = found(user.memberships[0], "workspace");
    if (!input.issueToken) return { workspace: slug };
    return {
      workspace: slug,
      token: (await issueToken(tx, { userId: user.id, name }, { workspaceId, name: "Setup" })).token,
    };
  });
}
