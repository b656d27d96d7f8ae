import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { JournalFiles } from "../runner/journal/files";
import type { Home } from "../state/home";
import { resumability } from "./resumable";

const KEEP_MS = 30 * 24 * 3_600_000;

/** Deletes delivered journals, snapshots and copies of shared files, after 30 days. A resumable workflow keeps its own. */
export function pruneOld(home: Home): void {
  const journals = new JournalFiles(home);
  const isResumable = resumability(journals);
  journals.prune(KEEP_MS, (id) => !isResumable(id));
  for (const entry of readdirSync(home.folder("changes"), { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    const changedAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (entry.isFile() && Date.now() - changedAt > KEEP_MS) rmSync(path, { force: true });
  }
  for (const thread of readdirSync(home.filesFolder)) {
    const folder = join(home.filesFolder, thread);
    if (Date.now() - statSync(folder).mtimeMs > KEEP_MS) rmSync(folder, { recursive: true, force: true });
  }
}
