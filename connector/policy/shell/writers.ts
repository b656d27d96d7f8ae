import { basename } from "node:path";
import type { Effect } from "../effects";
import type { Files } from "../files";
import { findStarts } from "./readers";
import { type Arg, hasFlag, operands, valuesOf } from "./words";

type Writer = (args: Arg[], files: Files) => Effect[];

const each =
  (pick: (args: Arg[]) => Arg[], deep = false): Writer =>
  (args, files) =>
    pick(args).flatMap((path) => files.write(path, deep));

/** Into a folder, each source keeps its name. */
const copying =
  (takesTarget: boolean): Writer =>
  (args, files) => {
    const [named] = takesTarget ? valuesOf(args, "t", "target-directory") : [];
    const target = named === undefined ? operands(args).at(-1) : named;
    if (!target) return target === null ? files.write(null) : [];
    const sources = files.isFolder(target) ? operands(args).filter((arg) => arg !== target) : [];
    const copies = sources.flatMap((source) => (source ? files.write(`${target}/${basename(source)}`, true) : []));
    return [...files.write(target), ...copies];
  };

const mv: Writer = (args, files) => [
  ...copying(true)(args, files),
  ...operands(args)
    .slice(0, hasFlag(args, /^-(t|-target)/) ? undefined : -1)
    .flatMap((path) => files.remove(path)),
];

const rm: Writer = (args, files) => operands(args).flatMap((path) => files.remove(path));

const find: Writer = (args, files) => {
  if (!args.includes("-delete")) return [];
  const starts = findStarts(args);
  const after = (test: RegExp): Arg[] => args.filter((_arg, index) => test.test(args[index - 1] ?? ""));
  const isPlain = !hasFlag(args, /^(!|-not|-o|-or)$/);
  // It deletes no folder that holds anything.
  if (isPlain && after(/^-type$/).includes("d")) return starts.flatMap((path) => files.write(path, true));
  const names = isPlain ? after(/^-i?name$/).map((name) => name ?? "*") : [];
  return starts.flatMap((path) => files.remove(path, names));
};

/** Its script looks like a path too, but names nothing that exists. */
const inPlace: Writer = (args, files) => {
  const edited = operands(args).filter((arg, index, all) => index === all.length - 1 || files.exists(arg));
  return hasFlag(args, /^(-[a-zE]*i|--in-place)/) ? edited.flatMap((path) => files.write(path)) : [];
};

const git: Writer = (args, files) => {
  if (args[0] === "-C") return git(args.slice(2), files.within(args[1] ?? null));
  if (args[0] === "-c") return git(args.slice(2), files);
  const [command, ...rest] = operands(args);
  const onlyShows = /^(get|list)$/.test(rest[0] ?? "") || hasFlag(args, /^(--get|--list|-l$)/);
  const sets = rest.length > 1 || rest[0] === "edit" || hasFlag(args, /^(--unset|--remove|--edit|-e$)/);
  if (command === "config" && sets && !onlyShows) return files.write(".git/config");
  return valuesOf(args, "\0", "output").flatMap((path) => files.write(path));
};

/** The everyday programs that write the files they are given. What any other writes cannot be seen here. */
export const WRITERS = new Map<string, Writer>([
  ...["rmdir", "unlink", "touch", "mkdir", "tee", "truncate", "shred"].map((name) => [name, each(operands)] as const),
  ...["cp", "ln", "install"].map((name) => [name, copying(true)] as const),
  ...["chmod", "chown", "chgrp"].map((name) => [name, each(operands, true)] as const),
  ...Object.entries({
    mv,
    rm,
    find,
    git,
    sed: inPlace,
    perl: inPlace,
    rsync: copying(false),
    dd: each((args) => args.flatMap((arg) => /^of=(.+)/.exec(arg ?? "")?.[1] ?? [])),
    sort: each((args) => valuesOf(args, "o", "output")),
    uniq: each((args) => operands(args).slice(1).slice(-1)),
    curl: each((args) => valuesOf(args, "o", "output")),
    wget: each((args) => valuesOf(args, "O", "output-document")),
  }),
]);
