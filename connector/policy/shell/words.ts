import { globIterateSync } from "glob";
import { braceExpand, escape, Minimatch, unescape } from "minimatch";
import type { Word, WordPart } from "unbash";

/** An argument as the program gets it, or null where that cannot be told. */
export type Arg = string | null;

export interface Place {
  cwd: string | null;
  home: string;
}

const MAX_ARGS = 2000;
const SHELL_GLOBS = { noext: true, nobrace: true };
const BRACES = { magicalBraces: true };

/** The two variables that stand for a known folder. */
export function folderVariable(text: string, { cwd, home }: Place): Arg {
  const name = /^\$(?:(HOME|PWD)|\{(HOME|PWD)\})$/.exec(text);
  const value = name && (text.includes("HOME") ? home : cwd);
  // Unquoted, any other would be split or expanded again.
  return value && !/[\s*?[]/.test(value) ? value : null;
}

function patternOf(parts: readonly WordPart[], place: Place): Arg {
  const literal = (text: Arg): Arg => text && escape(text, BRACES);
  const pieces = parts.map((part) => {
    switch (part.type) {
      case "Literal":
      case "SingleQuoted":
        return literal(part.value);
      case "DoubleQuoted":
        return patternOf(part.parts, place);
      case "SimpleExpansion":
      case "ParameterExpansion":
        return literal(folderVariable(part.text, place));
      case "Glob":
      case "BraceExpansion":
        return /^[\w*?[\]{},./-]+$/.test(part.text) ? part.text : null;
      default:
        return null;
    }
  });
  return pieces.includes(null) ? null : pieces.join("");
}

function filesFor(pattern: string, cwd: string | null): Arg[] {
  const plain = unescape(pattern, BRACES);
  if (!new Minimatch(pattern, { ...SHELL_GLOBS, nocomment: true, nonegate: true }).hasMagic()) return [plain];
  // In some shells `.*` matches `..`. Behind a wildcard, `..` may follow a link.
  if (cwd === null || /(^|\/)\.[*?[]+(\/|$)|(^|\/)\.\[|[*?[].*\.\./.test(pattern)) return [null];
  const files: string[] = [];
  // Most shells take `**` for `*`, which also matches a link to a folder.
  for (const file of globIterateSync([pattern, pattern.replace(/\*\*+/g, "*")], { ...SHELL_GLOBS, cwd })) {
    files.push(pattern.startsWith("./") ? `./${file}` : file);
    if (files.length > MAX_ARGS) return [null];
  }
  return files.length > 0 ? files.sort() : [plain];
}

/** What the shell makes of one word, with wildcards matched against the disk. */
export function expand(word: Word, place: Place): Arg[] {
  // `~name` is someone's home, and to zsh `=name` is a program's path.
  if (/^(~[^/]|=[^=])/.test(word.text)) return [null];
  const typed = word.parts ? patternOf(word.parts, place) : escape(word.value, BRACES);
  if (typed === null) return [null];
  const pattern = word.text.startsWith("~") ? escape(place.home, BRACES) + typed.slice(1) : typed;
  const hasBraces = word.parts?.some(({ type }) => type === "BraceExpansion");
  const patterns = hasBraces ? braceExpand(pattern, { braceExpandMax: MAX_ARGS }) : [pattern];
  // Expanding braces drops the backslashes that keep a quoted wildcard literal.
  if (patterns.length >= MAX_ARGS || (hasBraces && pattern.includes("\\"))) return [null];
  return patterns.flatMap((each) => filesFor(each, place.cwd));
}

export const operands = (args: Arg[]): Arg[] => args.filter((arg) => !arg?.startsWith("-"));
export const hasFlag = (args: Arg[], flag: RegExp): boolean => args.some((arg) => flag.test(arg ?? ""));

/** The values of a flag, however they are attached. */
export function valuesOf(args: Arg[], letter: string, name: string): Arg[] {
  const flag = new RegExp(`^(?:-[a-zA-Z]*?${letter}|--${name}(?:=|$))(.*)`, "s");
  return args.flatMap((arg, index) => {
    const attached = flag.exec(arg ?? "")?.[1];
    return attached === undefined ? [] : attached || args.slice(index + 1, index + 2);
  });
}
