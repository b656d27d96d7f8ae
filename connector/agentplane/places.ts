import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { topOf } from "../git/checkout";
import { isFolder, readText } from "../platform/files";
import { expandHome } from "../platform/paths";
import { isWithin } from "../policy/paths";

/** Undefined unless the path is a full one, and leads to a folder. */
export function folderAt(path: string): string | undefined {
  const full = expandHome(path);
  return isAbsolute(full) && isFolder(full) ? realpathSync.native(full) : undefined;
}

/** The folder that holds `.agentplane`: this one, or the top of its repository. */
export function initialisedRoot(folder: string): string | undefined {
  // In the home folder, `.agentplane` is the program's own, and says nothing of a repository.
  const isInitialised = (root?: string): boolean =>
    !!root && root !== homedir() && existsSync(join(root, ".agentplane"));
  return [folder, topOf(folder)].find(isInitialised);
}

/** What is at `path` below `from`, below `to`. Any other path stays. */
export function moved(path: string, from: string, to: string): string {
  return isWithin(from, path) ? join(to, relative(from, path)) : path;
}

const WORKTREE_POINTER = /^gitdir: (.+[\\/]\.git[\\/]worktrees[\\/][^\\/]+)$/;

/** For a folder in a linked worktree, the same folder in the main checkout. */
export function inMainCheckout(folder: string): string {
  const top = topOf(folder);
  if (!top) return folder;
  const pointer = WORKTREE_POINTER.exec(readText(join(top, ".git")).trim())?.[1];
  if (!pointer) return folder;
  const entry = resolve(top, pointer);
  // Anyone can write such a pointer. Only the main checkout's own record confirms it.
  const isConfirmed = folderAt(dirname(resolve(entry, readText(join(entry, "gitdir")).trim()))) === top;
  const main = isConfirmed && folderAt(resolve(entry, "../../.."));
  return main ? moved(folder, top, main) : folder;
}
