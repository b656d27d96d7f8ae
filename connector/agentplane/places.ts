import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { topOf } from "../git/checkout";
import { isWithin } from "../policy/paths";

export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => homedir());
}

/** Undefined unless the path is a full one, and leads to a folder. */
export function folderAt(path: string): string | undefined {
  const full = expandHome(path);
  return isAbsolute(full) && existsSync(full) && statSync(full).isDirectory() ? realpathSync.native(full) : undefined;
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

function textAt(file: string): string {
  return existsSync(file) && statSync(file).isFile() ? readFileSync(file, "utf8").trim() : "";
}

/** For a folder in a linked worktree, the same folder in the main checkout. */
export function inMainCheckout(folder: string): string {
  const top = topOf(folder);
  const [, pointer] =
    (top && /^gitdir: (.+[\\/]\.git[\\/]worktrees[\\/][^\\/]+)$/.exec(textAt(join(top, ".git")))) || [];
  if (!top || !pointer) return folder;
  const entry = resolve(top, pointer);
  // Anyone can write such a pointer. Only the main checkout's own record confirms it.
  const isConfirmed = folderAt(dirname(resolve(entry, textAt(join(entry, "gitdir"))))) === top;
  const main = isConfirmed && folderAt(resolve(entry, "../../.."));
  return main ? moved(folder, top, main) : folder;
}
