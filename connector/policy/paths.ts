import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

export function isWithin(root: string, path: string): boolean {
  const way = relative(root, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

function realPath(path: string): string {
  const exists = lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  return exists ? realpathSync.native(path) : join(realPath(dirname(path)), basename(path));
}

/** Where a tool's path really leads, through links, whether or not the file exists. Null when that cannot be told. */
export function locate(cwd: string, path: string): string | null {
  // Programs disagree on `~`, on URLs and on spaces around a path.
  if (/^(~|file:)/i.test(path) || path !== path.trim()) return null;
  try {
    const [tidied, asTyped] = [resolve(cwd, path), isAbsolute(path) ? path : cwd + sep + path];
    const real = realPath(tidied);
    // They also disagree on whether `..` comes before or after a link, so both readings must lead to one place.
    return asTyped === tidied || real === realPath(asTyped) ? real : null;
  } catch {
    return null;
  }
}
