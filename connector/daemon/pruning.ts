import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { JournalFiles } from "../runner/journal/files";
import type { Home } from "../state/home";

const KEEP_MS = 30 * 24 * 3_600_000;

/** Deletes delivered journals, and copies of shared files, after 30 days. */
export function pruneOld(home: Home): void {
  new JournalFiles(home).prune(KEEP_MS);
  for (const thread of readdirSync(home.filesFolder)) {
    const folder = join(home.filesFolder, thread);
    if (Date.now() - statSync(folder).mtimeMs > KEEP_MS) rmSync(folder, { recursive: true, force: true });
  }
}
