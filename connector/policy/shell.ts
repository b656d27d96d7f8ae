import { resolve } from "node:path";
import { forEachChild, parse, type SyntaxNode, type Word } from "unbash";

const operands = (args: string[]): string[] => args.filter((arg) => !arg.startsWith("-"));
const afterFirst = (args: string[]): string[] => operands(args).slice(1);
const destination = (args: string[]): string[] => {
  const option = args.indexOf("-t");
  return option >= 0 ? args.slice(option + 1, option + 2) : operands(args).slice(-1);
};

/** The everyday programs that write the files they are given, and which of their arguments those are. */
const WRITERS = new Map<string, (args: string[]) => string[]>([
  ...["rm", "rmdir", "unlink", "touch", "mkdir", "mv", "tee", "truncate", "shred"].map(
    (name) => [name, operands] as const,
  ),
  ...["cp", "ln", "install", "rsync"].map((name) => [name, destination] as const),
  ...["chmod", "chown", "chgrp"].map((name) => [name, afterFirst] as const),
  ["sed", (args) => (args.some((arg) => /^(-[a-z]*i|--in-place)/i.test(arg)) ? operands(args).slice(-1) : [])],
  ["dd", (args) => args.flatMap((arg) => /^of=(.+)/.exec(arg)?.[1] ?? [])],
]);

const WRAPPERS = /^(sudo|env|command|exec|nohup|time|nice|-.*|\w+=.*)$/;
const SHELLS = /^(ba|z|da)?sh$/;
const NO_FILE = /^\/dev\/(null|stdout|stderr|tty|fd\/\d+)$/;

export interface ShellPlace {
  cwd: string;
  home: string;
}

/**
 * The absolute paths that a command line plainly writes, by redirection or with an everyday program. What a program
 * writes of its own accord, or what a variable hides, cannot be seen here.
 */
export function writtenPaths(script: string, { cwd, home }: ShellPlace): string[] {
  const paths: string[] = [];
  const valueOf = (word: Word): string => word.value.replace(/^(~|\$HOME|\$\{HOME\})(?=\/|$)/, () => home);
  const write = (path: string): void => {
    if (!/^[$`]/.test(path) && !NO_FILE.test(path)) paths.push(resolve(cwd, path));
  };

  function run(words: string[]): void {
    const [program = "", ...args] = words.slice(
      Math.max(
        0,
        words.findIndex((word) => !WRAPPERS.test(word)),
      ),
    );
    const name = program.replace(/.*\//, "");
    const inlineScript = SHELLS.test(name) && /^-\w*c$/.test(args[0] ?? "") ? args[1] : undefined;
    if (inlineScript) paths.push(...writtenPaths(inlineScript, { cwd, home }));
    else if (name === "cd") cwd = resolve(cwd, operands(args)[0] ?? home);
    else WRITERS.get(name)?.(args).forEach(write);
  }

  function visit(node: SyntaxNode): void {
    const before = cwd;
    forEachChild(node, visit);
    if (node.type === "Subshell" || node.type === "CommandExpansion") cwd = before;
    if (node.type === "Command" && node.name) {
      run([node.name, ...node.suffix.filter((part) => part.type === "Word")].map(valueOf));
    }
    if (node.type === "Redirect" && node.target && node.operator.includes(">")) {
      const copiesDescriptor = node.operator === ">&" && /^[\d-]+$/.test(node.target.value);
      if (!copiesDescriptor) write(valueOf(node.target));
    }
  }

  visit(parse(script));
  return paths;
}
