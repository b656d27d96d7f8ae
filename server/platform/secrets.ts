import { createHash, randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { StartupError } from "./startup-error";

export function newSecret(prefix = ""): string {
  return prefix + randomBytes(32).toString("base64url");
}

/** For generated secrets only. Passwords need a slow hash. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

/** Reads a secret of this server from its data folder, generating it on first use. */
export function storedSecret(dataDir: string, name: string): string {
  const file = join(dataDir, name);
  if (!existsSync(file)) writeFileAtomic.sync(file, `${newSecret()}\n`, { mode: 0o600 });
  const secret = readFileSync(file, "utf8").trim();
  if (!secret) throw new StartupError(`${file} is empty. Delete it to have a new secret generated.`);
  return secret;
}
