import type { Effect } from "../effects";
import type { Files } from "../files";
import { EVERY_FILE } from "../search";
import { type Arg, hasFlag, operands, valuesOf } from "./words";

type Sweeper = (args: Arg[], files: Files) => Effect[];

const known = (args: Arg[]): string[] => args.filter((arg) => arg !== null);

function within(paths: Arg[], args: Arg[], files: Files, scope = EVERY_FILE): Effect[] {
  const skipped = known(["exclude", "exclude-dir"].flatMap((flag) => valuesOf(args, "\0", flag)));
  const excluded = skipped.flatMap((name) => [`!${name}`, `!${name}/`]);
  const globs = [...scope.globs, ...known(valuesOf(args, "\0", "include")), ...excluded];
  return paths.flatMap((path) => (files.isFolder(path) ? files.search(path, { ...scope, globs }) : []));
}

/** The paths that a search names after its pattern, and else the folder that it runs in. */
function searched(args: Arg[], files: Files): Arg[] {
  const named = operands(args)
    .slice(1)
    .filter((arg) => arg === null || files.exists(arg));
  return named.length > 0 ? named : ["."];
}

const copy: Sweeper = (args, files) => within(operands(args).slice(0, -1), args, files);

const tar: Sweeper = (args, files) => {
  if (!/^[a-z]*c/.test(args[0] ?? "") && !hasFlag(args, /^-[a-z]*c|^--create$/)) return [];
  const [folder = "."] = valuesOf(args, "C", "directory");
  return within(operands(args), args, files.within(folder));
};

const git: Sweeper = (args, files) => {
  if (args[0] === "-C") return git(args.slice(2), files.within(args[1] ?? null));
  const [command, ...rest] = operands(args);
  if (command !== "grep") return [];
  const globs = known(rest.slice(1)).filter((path) => path.includes("*"));
  return within(searched(rest, files), args, files, { hidden: true, ignored: false, globs });
};

/** What an everyday program reads within the folders that it is given, whatever its other flags. */
export const SWEEPERS = new Map<string, Sweeper>(
  Object.entries({
    tar,
    git,
    cp: copy,
    mv: copy,
    rsync: copy,
    scp: copy,
    zip: (args, files) => within(operands(args), args, files),
    grep: (args, files) =>
      hasFlag(args, /^-[a-z]*r|^--.*recursive$/i) ? within(searched(args, files), args, files) : [],
    // With no path, it may be reading a pipe.
    rg: (args, files) => within(operands(args).slice(1), args, files, { hidden: true, ignored: false, globs: [] }),
  } satisfies Record<string, Sweeper>),
);
