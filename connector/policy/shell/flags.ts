import { parseArgs } from "node:util";

/** The flags of a program that neither write, nor run, nor read anything but its operands. Any other is not trusted. */
export interface Grammar {
  /** Letters, and after them long names, all separated by spaces: `"alR all color"`. */
  flags?: string;
  /** The same, for those that take a value. */
  valued?: string;
}

export interface Parsed {
  operands: string[];
  /** Values that a program with other habits might take for files. */
  doubtful: string[];
  has(...names: string[]): boolean;
  values(...names: string[]): string[];
}

function namesIn(list = ""): string[] {
  const [letters = "", ...long] = list.split(" ");
  return [...letters.split("").map((letter) => `-${letter}`), ...long.map((name) => `--${name}`)];
}

/** Undefined unless the grammar accounts for every argument. */
export function parseFlags(args: string[], grammar: Grammar): Parsed | undefined {
  const valued = namesIn(grammar.valued);
  const known = [...namesIn(grammar.flags), ...valued];
  const options = Object.fromEntries(valued.map((flag) => [flag.replace(/^-+/, ""), { type: "string" as const }]));
  const { tokens, positionals: operands } = parseArgs({ args, options, strict: false, tokens: true });
  const given = tokens.filter((token) => token.kind === "option");
  const separate = given.filter(({ inlineValue }) => inlineValue === false);
  // Were the grammar wrong about which flags take a value, the program would obey such a word as a flag.
  const words = [...operands, ...separate.map(({ value = "" }) => value)];
  if (words.some((word) => /^-\D/.test(word)) || given.some(({ rawName }) => !known.includes(rawName))) {
    return undefined;
  }
  const named = (names: string[]): typeof given => given.filter(({ name }) => names.includes(name));
  return {
    operands,
    doubtful: separate.flatMap(({ value = "" }) => (value.length > 1 ? value : [])),
    has: (...names) => named(names).length > 0,
    values: (...names) => named(names).flatMap(({ value }) => value ?? []),
  };
}
