import { existsSync, renameSync } from "node:fs";
import { open, rm } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { syncPath } from "./sync";

const SEGMENT_BYTES = 2 ** 24;
/** Commits share the disk with each piece, and must not wait long behind one. */
const PIECE_BYTES = 2 ** 17;
const PAUSE_MS = 10;
const SEGMENT = /\/pg_wal\/[0-9A-F]{24}$/;

export const isSegment = (file: string): boolean => SEGMENT.test(file);

/** A name is the timeline and then the segment's number, whose lower half counts only to 255. */
export function nextSegment(name: string): string {
  const next = BigInt(`0x${name}`) + (name.endsWith("FF") ? 2n ** 32n - 255n : 1n);
  return next.toString(16).toUpperCase().padStart(name.length, "0");
}

async function writeZeros(draft: string): Promise<void> {
  const file = await open(draft, "w", 0o600);
  try {
    const zeros = Buffer.alloc(PIECE_BYTES);
    for (let written = 0; written < SEGMENT_BYTES; written += PIECE_BYTES) {
      await file.writeFile(zeros);
      await file.datasync();
      await sleep(PAUSE_MS, undefined, { ref: false });
    }
  } finally {
    await file.close();
  }
}

/**
 * Makes the log's next file in the background once this one is half full. Postgres would make it in the middle of a
 * commit, which then takes 70 ms, and still does if this comes late or fails. Returns a listener for the log's writes.
 */
export function keepSpareSegment(folder: string): (file: string, at: number) => void {
  const log = path.join(folder, "pg_wal");
  // Postgres removes such a file when it recovers.
  const draft = path.join(log, "xlogtemp.spare");
  let [served, isBusy] = ["", false];

  async function prepare(target: string): Promise<void> {
    if (existsSync(target)) return;
    try {
      await writeZeros(draft);
      // Postgres may have made it meanwhile. It runs on this thread, so it cannot get in between these lines.
      if (existsSync(target)) return;
      renameSync(draft, target);
      syncPath(log);
    } finally {
      await rm(draft, { force: true });
    }
  }

  return (file, at) => {
    if (isBusy || file === served || at < SEGMENT_BYTES / 2 || !isSegment(file)) return;
    [served, isBusy] = [file, true];
    void prepare(path.join(log, nextSegment(path.basename(file))))
      .catch(() => undefined)
      .finally(() => (isBusy = false));
  };
}
