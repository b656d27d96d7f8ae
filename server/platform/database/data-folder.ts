import { mkdirSync } from "node:fs";
import path from "node:path";
import { StartupError } from "../startup-error";
import { describeError } from "./describe-error";
import { tryLockFile, type Unlock } from "./file-lock";

function tryLockDataFolder(dataDir: string): Unlock | undefined {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    return tryLockFile(path.join(dataDir, "server.lock"));
  } catch (cause) {
    throw new StartupError(
      `Cannot use the data folder ${dataDir} (${describeError(cause)}). Set MUSTER_DATA_DIR to a folder that you can write to.`,
      { cause },
    );
  }
}

export function isDataFolderInUse(dataDir: string): boolean {
  const unlock = tryLockDataFolder(dataDir);
  unlock?.();
  return !unlock;
}

/** Creates the folder if need be, and keeps other servers out of it. */
export function lockDataFolder(dataDir: string): Unlock {
  const unlock = tryLockDataFolder(dataDir);
  if (unlock) return unlock;
  throw new StartupError(
    `Another Muster server is using the data folder ${dataDir}. Stop it, or set MUSTER_DATA_DIR to another folder.`,
  );
}
