import type { Effect } from "../effects";
import type { Files } from "../files";
import { EVERY_FILE } from "../search";

const TRACKED = { ...EVERY_FILE, ignored: false };

const operands = (args: string[]): string[] => args.filter((arg) => !arg.startsWith("-"));

/** The paths that a search names, and else the folder that it runs in. */
function searched(args: string[], files: Files): string[] {
  const named = operands(args)
    .slice(1)
    .filter((arg) => files.exists(arg));
  return named.length > 0 ? named : ["."];
}

function sweptBy(name: string, args: string[], files: Files): string[] {
  const has = (flag: RegExp): boolean => args.some((arg) => flag.test(arg));
  switch (name) {
    case "cp":
    case "mv":
    case "rsync":
    case "scp":
      return operands(args).slice(0, -1);
    case "tar":
      return /^-?[a-z]*c/i.test(args[0] ?? "") || has(/^--create$/) ? operands(args) : [];
    case "zip":
      return operands(args);
    case "grep":
      return has(/^-[a-z]*r|^--.*recursive$/i) ? searched(args, files) : [];
    case "rg":
      return searched(args, files);
    case "git":
      return operands(args)[0] === "grep" ? searched(operands(args).slice(1), files) : [];
    default:
      return [];
  }
}

/** What an everyday program reads within the folders that it is given, whatever its other flags. */
export function sweeps(name: string, args: string[], files: Files): Effect[] {
  const scope = name === "git" || name === "rg" ? TRACKED : EVERY_FILE;
  return sweptBy(name, args, files).flatMap((path) => (files.isFolder(path) ? files.search(path, scope) : []));
}
