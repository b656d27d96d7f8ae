import { createHash, randomBytes } from "node:crypto";
import type { Db } from "./database";

export function newSecret(prefix = ""): string {
  return prefix + randomBytes(32).toString("base64url");
}

/** For generated secrets only. Passwords need a slow hash. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

export interface Secrets {
  session: string;
  setupToken: string;
  push: string;
}

/** Generated on first use. They are in the database so that several servers have the same. */
export async function loadSecrets(db: Db): Promise<Secrets> {
  const load = async (name: keyof Secrets): Promise<string> => {
    await db.secret.createMany({ data: { name, value: newSecret() }, skipDuplicates: true });
    return (await db.secret.findUniqueOrThrow({ where: { name } })).value;
  };
  return { session: await load("session"), setupToken: await load("setupToken"), push: await load("push") };
}
