import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { Minimatch } from "minimatch";
import { readText } from "../platform/files";
import { isWithin } from "./paths";
import type { Policy } from "./policy";
import { matches } from "./rules";
import { holdsSecrets } from "./sensitive";

/** Which files of a folder a search opens. It follows no links. */
export interface Scope {
  hidden: boolean;
  /** It also opens what git ignores. */
  ignored: boolean;
  /** As in ripgrep: what one matches is opened even if hidden or ignored, unless it begins with `!`. */
  globs: string[];
}

export const EVERY_FILE: Scope = { hidden: true, ignored: true, globs: [] };

type Ignores = { folder: string; list: Ignore }[];

/** More would keep the daemon from its other work. */
const MAX_ENTRIES = 200_000;
const UNCHECKED = /^(\.git|node_modules)$/;

function ignoresAt(folder: string): Ignores {
  const text = readText(join(folder, ".gitignore"));
  return text ? [{ folder, list: ignore({ ignorecase: false }).add(text) }] : [];
}

/** These can bring back what git ignores, or what is hidden. */
const overrules = (folder: string): boolean =>
  [".ignore", ".rgignore"].some((name) => /^!/m.test(readText(join(folder, name))));

/** The ignore files that hold in a folder, innermost first. Undefined where a search might not obey them. */
function ignoresAbove(folder: string): Ignores | undefined {
  if (overrules(folder)) return undefined;
  if (existsSync(join(folder, ".git"))) return ignoresAt(folder);
  const outer = dirname(folder) === folder ? undefined : ignoresAbove(dirname(folder));
  return outer && [...ignoresAt(folder), ...outer];
}

function standing(path: string, suffix: string, ignores: Ignores): "ignored" | "wanted" | undefined {
  for (const { folder, list } of ignores) {
    const name = relative(folder, path).replaceAll(sep, "/");
    // Once a search is inside an ignored folder, the line that ignores the folder hides nothing.
    if (name.includes("/") && list.ignores(`${dirname(name)}/`)) continue;
    const { ignored, unignored } = list.test(name + suffix);
    if (ignored || unignored) return ignored ? "ignored" : "wanted";
  }
  return undefined;
}

/** Errs towards seeing too much: a glob's folders are left aside, and only a plain name is taken to exclude. */
function filterOf(globs: string[]): Record<"wants" | "skips", (name: string) => boolean> & { narrows: boolean } {
  const wanted = globs.filter((glob) => !glob.startsWith("!")).map((glob) => (/\{.*\//.test(glob) ? "*" : glob));
  const wants = wanted.map(
    (glob) => new Minimatch(glob.replace(/\/$/, "").replace(/.*\//, ""), { dot: true, nocase: true, nocomment: true }),
  );
  // The last glob that matches counts.
  const last = globs.slice(globs.findLastIndex((glob) => !glob.startsWith("!")) + 1);
  const skips = last
    .flatMap((glob) => /^!(?:\*\*\/)?([\w.*-]+\/?)$/.exec(glob)?.[1] ?? [])
    .map((name) => new Minimatch(name, { dot: true }));
  return {
    narrows: wants.length > 0,
    wants: (name) => wants.some((glob) => glob.match(name)),
    skips: (name) => skips.some((glob) => glob.match(name)),
  };
}

/** The key files, and those under a path rule, that a search of `top` would open. Null stands for too many to check. */
export function guardedFilesIn(top: string, scope: Scope, policy: Policy): (string | null)[] {
  const rules = policy.rules.filter(({ on }) => on === "path");
  if (rules.length === 0 && (policy.preset === "auto" || !isWithin(policy.root, top))) return [];
  // Many projects commit an .npmrc with nothing but settings.
  const isGuarded = (path: string): boolean =>
    (holdsSecrets(path) && (!path.endsWith(".npmrc") || /_auth|_password/.test(readText(path)))) ||
    rules.some((rule) => matches(rule, { type: "read", path }, policy) === "yes");
  return filesIn(top, scope, isGuarded);
}

/** The files under a rule that go with a folder when it is removed. */
export function ruledFilesIn(top: string, globs: string[], policy: Policy): (string | null)[] {
  const rules = policy.rules.filter(({ on }) => on === "path" || on === "write");
  if (rules.length === 0 || UNCHECKED.test(basename(top))) return [];
  return filesIn(top, { ...EVERY_FILE, globs }, (path) =>
    rules.some((rule) => matches(rule, { type: "write", path }, policy) === "yes"),
  );
}

function filesIn(top: string, scope: Scope, isGuarded: (path: string) => boolean): (string | null)[] {
  const filter = filterOf(scope.globs);
  const found: string[] = [];
  let seen = 0;

  function walk(folder: string, ignores: Ignores | undefined): void {
    const isOpened = (name: string, suffix: string): boolean => {
      if (filter.skips(name + suffix)) return false;
      if (filter.wants(name)) return true;
      if (filter.narrows && !suffix) return false;
      const listed = ignores && standing(join(folder, name), suffix, ignores);
      const showsHidden = scope.hidden || listed === "wanted" || (!ignores && overrules(folder));
      return listed !== "ignored" && (showsHidden || !name.startsWith("."));
    };
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (++seen > MAX_ENTRIES) return;
      const path = folder + sep + entry.name;
      if (entry.isFile() && isGuarded(path) && isOpened(entry.name, "")) found.push(path);
      if (!entry.isDirectory() || UNCHECKED.test(entry.name) || !isOpened(entry.name, "/")) continue;
      const startsAnew = !scope.ignored && (overrules(path) || existsSync(join(path, ".git")));
      walk(path, startsAnew ? ignoresAbove(path) : ignores && [...ignoresAt(path), ...ignores]);
    }
  }

  try {
    walk(top, scope.ignored ? undefined : ignoresAbove(top));
  } catch {
    return [...found, null];
  }
  return seen > MAX_ENTRIES ? [...found, null] : found;
}
