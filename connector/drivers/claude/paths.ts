import { readFileSync, realpathSync, statSync } from "node:fs";
import { parse, resolve, sep } from "node:path";

const MAX_DIFF_BYTES = 500_000;

export interface Place {
  root: string;
  /** Where Claude Code's shell is now, which a `cd` moves. */
  cwd: string;
  home: string;
  hasWorkspaceTools: boolean;
}

/** The file that Claude Code means by a path: it trims it, and expands a leading tilde. */
export function locate(path: string, { cwd, home }: Place): string {
  return resolve(
    cwd,
    path.trim().replace(/^~(?=$|[/\\])/, () => home),
  );
}

/** Every place that a search can reach. */
export function searched(folder: string | undefined, glob: string, place: Place): string[] {
  const base = locate(folder ?? "", place);
  const pattern = locate(glob, { ...place, cwd: base });
  // Behind a wildcard or among alternatives, a way out can lead anywhere.
  if (/\.\.|[{,\s]\s*([/\\~]|[a-z]:)/i.test(glob)) return [base, pattern, parse(base).root];
  return pattern === base || pattern.startsWith(base + sep) ? [base] : [base, pattern];
}

/** A diff goes to the workspace before anyone has allowed anything, so it never quotes a file outside the root. */
export function showableText(path: string, root: string): string | undefined {
  try {
    const stats = statSync(path);
    const inside = realpathSync(path).startsWith(realpathSync(root) + sep);
    return inside && stats.isFile() && stats.size <= MAX_DIFF_BYTES ? readFileSync(path, "utf8") : undefined;
  } catch {
    return undefined;
  }
}
