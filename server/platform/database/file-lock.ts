import { closeSync, openSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { tryLock } from "fs-native-extensions";

export type Unlock = () => void;

/** The system holds the lock, and drops it however the process ends, so it is never stale. */
export function tryLockFile(file: string): Unlock | undefined {
  const fd = openSync(file, "a", 0o600);
  if (tryLock(fd)) return () => closeSync(fd);
  closeSync(fd);
  return undefined;
}

/** Polls, because a process cannot exit while one of its threads is blocked on a lock. */
export async function lockFile(file: string): Promise<Unlock> {
  for (;;) {
    const unlock = tryLockFile(file);
    if (unlock) return unlock;
    await sleep(20);
  }
}
