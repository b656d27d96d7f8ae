import { createWriteStream, existsSync } from "node:fs";
import { access, constants, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Config } from "../platform/config";
import { dumpTo, writeWhole } from "../platform/database/backup/dump";
import { describeError } from "../platform/database/describe-error";
import { StartupError } from "../platform/startup-error";
import { knock, openBeside } from "./reach";

async function write(config: Config, file: string): Promise<void> {
  await access(dirname(file), constants.W_OK);
  const backend = await openBeside(config);
  if (!backend) {
    const backup = await knock(config, "/backup");
    return writeWhole(file, (draft) => pipeline(backup, createWriteStream(draft, { mode: 0o600 })));
  }
  await dumpTo(backend.pool, file).finally(() => backend.close());
}

/** Works whether or not the server is running. Returns the file's size. */
export async function backUp(config: Config, file: string, { force = false } = {}): Promise<number> {
  if (existsSync(file) && !force) throw new StartupError(`${file} exists. Choose another name, or add --force.`);
  await write(config, file).catch((cause: unknown) => {
    if (cause instanceof StartupError) throw cause;
    throw new StartupError(`The backup failed (${describeError(cause)}), and ${file} was not written.`, { cause });
  });
  return (await stat(file)).size;
}
