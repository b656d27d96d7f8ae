import { readFileSync, realpathSync, statSync } from "node:fs";
import { parse, resolve, sep } from "node:path";
import { expandHome } from "../platform/paths";

const MAX_DIFF_BYTES = 500_000;

export interface Origin {
  /** Where relative paths start. A `cd` in Claude Code's shell moves it. */
  cwd: string;
  home: string;
}

/** The file that an agent means by a path: it trims it, and expands a leading tilde. */
export function absolutePath(path: string, { cwd, home }: Origin): string {
  return resolve(cwd, expandHome(path.trim(), home));
}

/** Every place that a search can reach. */
export function searched(folder: string | undefined, glob: string, place: Origin): string[] {
  const base = absolutePath(folder ?? "", place);
  const pattern = absolutePath(glob, { ...place, cwd: base });
  // Behind a wildcard or among alternatives, a way out can lead anywhere.
  if (/\.\.|[{,\s]\s*([/\\~]|[a-z]:)/i.test(glob)) return [base, pattern, parse(base).root];
  return pattern === base || pattern.startsWith(base + sep) ? [base] : [base, pattern];
}

/** For text that is passed on before anyone has allowed anything, such as a diff: never that of a file outside the root. */
export function showableText(path: string, root: string): string | undefined {
  try {
    const stats = statSync(path);
    const inside = realpathSync(path).startsWith(realpathSync(root) + sep);
    return inside && stats.isFile() && stats.size <= MAX_DIFF_BYTES ? readFileSync(path, "utf8") : undefined;
  } catch {
    return undefined;
  }
}
