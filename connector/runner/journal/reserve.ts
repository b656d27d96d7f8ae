import { randomBytes } from "node:crypto";
import { existsSync, rmSync, writeFileSync } from "node:fs";

const RESERVE_BYTES = 1 << 20;

export function isDiskFull(error: unknown): boolean {
  return error instanceof Error && "code" in error && (error.code === "ENOSPC" || error.code === "EDQUOT");
}

/** Room that is given up when the disk is full, so that journals can still say why their runs ended. */
export class Reserve {
  constructor(private readonly path: string) {}

  /** Throws if the disk has no room for it. */
  keep(): void {
    // Random, since a file system may compress.
    if (!existsSync(this.path)) writeFileSync(this.path, randomBytes(RESERVE_BYTES));
  }

  release(): void {
    rmSync(this.path, { force: true });
  }
}
