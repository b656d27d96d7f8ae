import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { isWithin } from "../policy/paths";
import type { TidyReport } from "../runner/changes/tidy-report";
import { JournalFiles } from "../runner/journal/files";
import type { Runner } from "../runner/runner";
import { rootFor } from "../runner/setup";
import type { Config } from "../state/config";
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

/** Removes the worktrees that hold no work and have had no run for `idleMs`. */
export function tidyWorktrees(home: Home, config: () => Config, runner: Runner, idleMs: number): Promise<TidyReport> {
  return runner.worktrees.tidy(idleMs, async (top) => {
    const roots = runner.list().flatMap(({ order }) => rootFor(home, config(), order) ?? []);
    if (roots.some((root) => isWithin(top, root))) return false;
    await runner.sessions.closeIdle((agent) => isWithin(top, agent.cwd));
    return true;
  });
}
