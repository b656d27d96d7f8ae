import { isAbsolute, join, relative, sep } from "node:path";
import { Minimatch } from "minimatch";
import type { Rule } from "../protocol";
import { type Effect, namesOf } from "./effects";
import { isWithin } from "./paths";
import type { Policy } from "./policy";

/** `maybe` is for what a variable hides. */
type Match = "yes" | "maybe" | "no";

const TOOLS: Record<Effect["type"], string> = {
  list: "read",
  read: "read",
  write: "edit",
  run: "execute",
  logic: "execute",
  unparsed: "execute",
  fetch: "fetch",
  other: "other",
};

const GLOBS = { dot: true, nocase: true, nonegate: true, nocomment: true };
const compiled = new WeakMap<Rule, Minimatch[]>();

/** As in .gitignore, a name with no slash counts at any depth, and a folder stands for all that it holds. */
function globsOf(rule: Rule, { userHome }: Policy): Minimatch[] {
  const known = compiled.get(rule);
  if (known) return known;
  const typed = rule.pattern.replace(/(?<=.)\/(\*\*)?$/, "");
  const anchored = rule.pattern.replace(/\/$/, "").includes("/") ? typed.replace(/^\.\//, "") : `**/${typed}`;
  const glob = /^~(\/|$)/.test(typed) ? join(userHome, typed.slice(1)).replaceAll(sep, "/") : anchored;
  const globs = [glob, `${glob}/**`].map((pattern) => new Minimatch(pattern, GLOBS));
  compiled.set(rule, globs);
  return globs;
}

function matchesPath(rule: Rule, path: string, deep: boolean, policy: Policy): boolean {
  const fromRoot = isWithin(policy.root, path) ? relative(policy.root, path) : undefined;
  const inSource = fromRoot === undefined ? undefined : policy.source && join(policy.source, fromRoot);
  return globsOf(rule, policy).some((glob) => {
    if (glob.pattern.startsWith("**/")) return glob.match(fromRoot ?? path);
    // Removing a folder removes what the rule names within it. A leading slash may mean the root, too.
    const spellings = isAbsolute(glob.pattern) ? [path, inSource, fromRoot && sep + fromRoot] : [fromRoot];
    return spellings.some(
      (spelling) => spelling !== undefined && (spelling === "" ? deep : glob.match(spelling, deep)),
    );
  });
}

function matchesWord(pattern: string, word: string): boolean {
  // `-rf` is also `-fr` and `-rfv`.
  if (/^-[a-z]+$/i.test(pattern) && /^-[a-z]+$/i.test(word)) {
    return pattern.split("").every((sign) => word.includes(sign));
  }
  // A star also stands for slashes here.
  const flat = (text: string): string => text.replaceAll("/", "\u0001");
  return word === pattern || word.startsWith(`${pattern}=`) || new Minimatch(flat(pattern), GLOBS).match(flat(word));
}

/** The program is the pattern's first word, and each further one is somewhere among its arguments. */
function matchesCommand(pattern: string, [program, ...args]: (string | null)[]): Match {
  const nameOf = (word: string): string => word.replace(/.*[\\/]/, "");
  const [name = "", ...wanted] = pattern.split(" ");
  if (program === null) return "maybe";
  if (program === undefined || !matchesWord(nameOf(name), nameOf(program))) return "no";
  const given = args.filter((arg) => arg !== null);
  const joinedFlags = `-${given.flatMap((arg) => /^-([a-z]+)$/i.exec(arg)?.[1] ?? []).join("")}`;
  if (wanted.every((word) => word === "*" || [...given, joinedFlags].some((arg) => matchesWord(word, arg)))) {
    return "yes";
  }
  return given.length < args.length ? "maybe" : "no";
}

export function matches(rule: Rule, effect: Effect, policy: Policy): Match {
  if (rule.on === "tool") return TOOLS[effect.type] === rule.pattern ? "yes" : "no";
  if (rule.on === "command") return effect.type === "run" ? matchesCommand(rule.pattern, effect.words) : "no";
  if (effect.type !== "write" && (effect.type !== "read" || rule.on === "write")) return "no";
  if (effect.path === null) return "maybe";
  const deep = effect.type === "write" && effect.deep === true;
  return namesOf(effect).some((path) => matchesPath(rule, path, deep, policy)) ? "yes" : "no";
}
