import type { Effect } from "../effects";
import type { Files } from "../files";
import { findStarts, READERS } from "./readers";
import { SWEEPERS } from "./sweeps";
import type { Arg } from "./words";
import { WRITERS } from "./writers";

/** By any other path, a familiar name may be any program. */
const SYSTEM_PROGRAM = /^((\/usr|\/usr\/local|\/opt\/homebrew)?\/bin\/)?[\w-]+$/;
const WRAPPERS = /^(sudo|doas|env|command|builtin|exec|nohup|setsid|time|timeout|nice|stdbuf|xargs|busybox|npx)$/;
const COPIES_FOLDERS = /^(cp|mv|tar|zip|rsync|scp)$/;

interface Part {
  words: Arg[];
  assigns: boolean;
  files: Files;
  /** The effects of a script that this command runs. */
  interpret: (script: string) => Effect[];
}

/** The commands that this one runs in turn. */
function nestedIn(name: string, args: Arg[]): Arg[][] {
  if (name === "find") {
    const start = args.findIndex((arg) => /^-(exec|ok)(dir)?$/.test(arg ?? ""));
    if (start < 0) return [];
    const end = args.findIndex((arg, index) => index > start && (arg === ";" || arg === "+"));
    const words = args.slice(start + 1, end < 0 ? undefined : end);
    const starts = findStarts(args);
    return (starts.length > 0 ? starts : ["."]).map((folder) =>
      words.map((word) => (word === "{}" ? folder && `${folder}/{}` : word)),
    );
  }
  if (!WRAPPERS.test(name) || (name === "command" && /^-v$/i.test(args[0] ?? ""))) return [];
  const start = args.findIndex(
    (arg, index) => !/^(-|\w+=|\d)/.test(arg ?? "") && !/^-[ugsI]$/.test(args[index - 1] ?? ""),
  );
  return start < 0 ? [] : [[...args.slice(start), ...(name === "xargs" ? [null] : [])]];
}

function scriptIn(name: string, args: Arg[]): Arg | undefined {
  if (name === "eval") return args.includes(null) ? null : args.join(" ");
  const flag = /^(ba|z|da|k)?sh$/.test(name) ? args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg ?? "")) : -1;
  return flag < 0 ? undefined : args[flag + 1];
}

/** The effects of one simple command. */
export function commandEffects(part: Part): Effect[] {
  const { words, assigns, files, interpret } = part;
  const [program = null, ...args] = words;
  const name = program?.replace(/.*\//, "") ?? "";
  const isGenuine = !assigns && SYSTEM_PROGRAM.test(program ?? "");
  const run = (onlyReads: boolean): Effect => ({ type: "run", words, cwd: files.list(".").path, assigns, onlyReads });

  const script = scriptIn(name, args);
  if (script === null) return [run(false), { type: "unparsed", why: "It runs a script that a variable hides." }];
  if (script !== undefined) {
    const onlyWraps = isGenuine && args.length === 2 && /^-l?c$/.test(args[0] ?? "");
    return [run(onlyWraps), ...interpret(script)];
  }

  // Whatever echo is given, it only prints.
  const known = args.filter((arg) => arg !== null);
  const reads = known.length === args.length || name === "echo" ? READERS.get(name)?.(known, files) : undefined;
  if (reads) return [run(isGenuine), ...reads];
  return [
    run(false),
    ...known.flatMap((arg) => files.mentioned(arg.replace(/^(-*[\w-]+=)?@?/, ""), COPIES_FOLDERS.test(name))),
    ...(SWEEPERS.get(name)?.(args, files) ?? []),
    ...(WRITERS.get(name)?.(args, files) ?? []),
    ...nestedIn(name, args).flatMap((inner) => commandEffects({ ...part, words: inner })),
  ];
}
