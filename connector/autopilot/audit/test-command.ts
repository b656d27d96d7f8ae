import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse as parseJson } from "jsonc-parser";
import * as z from "zod";
import type { AutopilotConfig } from "../config/schema";
import { type BaseFiles, type FileChange, isTest } from "./changes";

const Manifest = z.looseObject({ scripts: z.record(z.string(), z.string()).catch({}) }).catch({ scripts: {} });
const manifestIn = (text = ""): z.infer<typeof Manifest> => Manifest.parse(parseJson(text));
const wordsIn = (text: string): string[] => text.split(/[\s;&|()<>="'`]+/).filter(Boolean);

async function fits(candidate: string, base: BaseFiles): Promise<boolean> {
  const has = (pattern: RegExp): boolean => base.paths.some((path) => pattern.test(path));
  if (/\b(pytest|unittest|tox)\b/.test(candidate)) return has(/(^|\/)(test_[^/]*|[^/]*_test)\.py$/);
  if (/^go\b/.test(candidate)) return has(/^go\.(mod|work)$/);
  if (/^cargo\b/.test(candidate)) return has(/^Cargo\.toml$/);
  if (/^make\b/.test(candidate)) return has(/^(GNUm|M|m)akefile$/);
  const script = /^(?:npm|pnpm|yarn|bun)\s+(?:run\s+)?(\S+)/.exec(candidate)?.[1];
  if (!script) return scriptsRunBy(candidate).every((path) => base.paths.includes(path));
  const line = manifestIn(await base.read("package.json")).scripts[script];
  return line !== undefined && !line.includes("no test specified");
}

/** Chosen by the repository as it was before the round, so that the agent has no say in it. */
export async function chooseTestCommand(config: AutopilotConfig, base: BaseFiles): Promise<string | undefined> {
  if (config.test_command) return config.test_command;
  for (const candidate of config.fallback_report.test_command_candidates) {
    if (await fits(candidate, base)) return candidate;
  }
  return undefined;
}

const SCRIPT_CALLS = [
  /(?:\b(?:(?:ba|z|da)?sh|source|node|tsx|python[\d.]*|ruby|perl)(?: +-\S+)*|\s(?:-c|-f|-r|--(?:config|require|import|test-reporter)))[ =]+["']?([\w./-]+\.\w+)/g,
  /(?:^|[\s;&|(])(?:ba|z|da)?sh(?: +-[abd-z]+)* +["']?([\w.][\w./-]*)/g,
  /(?:^|[;&|(\n])\s*(?:(?:\.|\w+=\S*|env|exec|time|nice|timeout +\S+) +)*([\w.-]+\/[\w./-]+)/g,
];
const FOLDER_CHANGE = /(?:\b(?:cd|pushd)|\s(?:-C|--(?:prefix|directory|dir|cwd)))[ =]+["']?([\w./-]+)/g;

const captured = (line: string, pattern: RegExp): string[] =>
  [...line.matchAll(pattern)].map(([, path = ""]) => posix.normalize(path));

/** The files that a shell line runs, or names as a tool's settings. */
function scriptsRunBy(line: string): string[] {
  return SCRIPT_CALLS.flatMap((pattern) => captured(line, pattern));
}

const INSTALL_SCRIPTS = ["preinstall", "install", "postinstall", "prepare"];

/** The files and the package scripts through which a command gets to the tests. */
async function reachOf(command: string, base: BaseFiles): Promise<{ files: Set<string>; scripts: Set<string> }> {
  const files = new Set<string>();
  const scripts = new Set<string>();
  // A Map's iterator also visits what is added on the way.
  const reached = new Map<string, { line: string; folder: string }>();
  // It errs towards too much: a line counts in each folder that it names.
  function reach(line: string, from: string): void {
    for (const step of [".", ...captured(line, FOLDER_CHANGE)]) {
      const folder = posix.join(from, step);
      reached.set(`${folder}\0${line}`, { line, folder });
    }
  }
  reach(command, ".");
  for (const { line, folder } of reached.values()) {
    const named = /\b(npm|pnpm|yarn|bun|run-[sp]|npm-run-all|turbo|node --run)\b/.test(line) ? wordsIn(line) : [];
    const manifest = named.length > 0 ? await base.read(posix.join(folder, "package.json")) : "";
    const { scripts: defined } = manifestIn(manifest);
    for (const name of named.flatMap((word) => [`pre${word}`, word, `post${word}`])) {
      scripts.add(name);
      if (Object.hasOwn(defined, name)) reach(defined[name] ?? "", folder);
    }
    const recipes = /\b(make|just)\b/.test(line) ? ["GNUmakefile", "Makefile", "makefile", "justfile"] : [];
    for (const path of [...scriptsRunBy(line), ...recipes].map((name) => posix.join(folder, name))) {
      files.add(path);
      if (/(\.(ba)?sh|(^|\/)[^./]+)$/.test(path)) reach(await base.read(path), folder);
    }
  }
  return { files, scripts: new Set([...scripts, ...INSTALL_SCRIPTS]) };
}

/** What a test tool obeys, or loads in place of itself, without being told to. */
const TOOL_FILES =
  /(^|\/)(conftest\.py|\.?pytest\.(ini|toml)|tox\.ini|noxfile\.py|(site|user)customize\.py|(jest|vitest|ava|karma|playwright)\.(config|conf|workspace|setup)\.\w+|\.mocharc\.\w+|\.taprc|\.npmrc|\.yarnrc(\.yml)?|\.cargo\/config(\.toml)?|go\.work)$|^(_?pytest|pluggy|unittest)(\.py$|\/)|(^|\/)node_modules\/|\.(dist|egg)-info\/entry_points\.txt$/;

/** Files that hold much else, and the parts of them that steer the tests. */
const TOOL_SECTIONS: [RegExp, RegExp][] = [
  [/(^|\/)(pyproject\.toml|setup\.cfg)$/, /^\[[^\]\n]*pytest[^\]\n]*\].*(?:\n(?!\[).*)*|^.*\bpytest\.ini_options.*$/gm],
  [/(^|\/)Cargo\.toml$/, /^\s*(test|doctest|harness|autotests|default-members|required-features)\s*=.*$/gm],
  [/(^|\/)vite\.config\.\w+$/, /\btest\s*:[^]*/g],
  [/_test\.go$/, /^func TestMain\([^]*?^\}/gm],
];
const MANIFEST_KEYS = ["jest", "mocha", "ava", "tap", "workspaces"];

function steering(path: string, text: string | undefined, scripts: Set<string>): unknown[] {
  if (posix.basename(path) === "package.json") {
    const manifest = manifestIn(text);
    const lines = Object.entries(manifest.scripts).filter(([name]) => scripts.has(name));
    return [Object.fromEntries(lines), ...MANIFEST_KEYS.map((key) => manifest[key])];
  }
  const sections = TOOL_SECTIONS.flatMap(([file, part]) =>
    file.test(path) ? (text?.replaceAll("\r\n", "\n").match(part) ?? []) : [],
  );
  return sections.map((section) => section.trim());
}

/** The changed files that alter what `command` does. Its tests themselves may grow. */
export async function changesToCommand(command: string, base: BaseFiles, changes: FileChange[]): Promise<string[]> {
  const { files, scripts } = await reachOf(command, base);
  const alters = ({ path, before, after, deletions }: FileChange): boolean => {
    if (TOOL_FILES.test(path)) return true;
    const isGrowingTest = isTest(path) && !/\.(ba)?sh$/.test(path) && deletions === 0;
    if (files.has(path) && !isGrowingTest) return true;
    return !isDeepStrictEqual(steering(path, before, scripts), steering(path, after, scripts));
  };
  return changes.filter(alters).map(({ path }) => path);
}
