import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Effect } from "../effects";
import type { Files } from "../files";
import { isWithin } from "../paths";
import { type Grammar, parseFlags } from "./flags";

const SUMMARIES = ["stat", "numstat", "shortstat", "name-only", "name-status", "no-patch", "quiet"];

const HISTORY: Grammar = {
  flags: [
    "MRbipsuwz0123456789 patch cached staged check summary color no-color no-ext-diff no-textconv word-diff unified",
    "diff-filter find-renames ignore-all-space merge-base exit-code oneline graph decorate no-decorate all branches",
    "tags reverse follow merges no-merges first-parent format pretty abbrev-commit date",
    ...SUMMARIES,
  ].join(" "),
  valued: "GSUn max-count skip author grep since until after before",
};

const COMMANDS = new Map<string, Grammar>(
  Object.entries({
    diff: HISTORY,
    log: HISTORY,
    show: HISTORY,
    status: { flags: "bsunoalz short branch porcelain untracked-files ignored" },
    blame: { flags: "elsw porcelain date", valued: "L" },
    branch: { flags: "arv all remotes list show-current" },
    "ls-files": { flags: "cdmosz cached deleted modified others exclude-standard" },
    "rev-parse": { flags: "q abbrev-ref short show-toplevel verify is-inside-work-tree" },
  }),
);

/**
 * The folder whose `.git` git will find from here. It also takes any folder with a `HEAD` for a repository, and obeys
 * the `config` beside it, which a clone can bring along and an edit can make.
 */
function checkoutOf(folder: string): string | undefined {
  if (existsSync(join(folder, "HEAD"))) return undefined;
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : checkoutOf(dirname(folder));
}

export function git(args: string[], files: Files): Effect[] | undefined {
  const [command = "", ...rest] = args;
  if (/^--no-(pager|optional-locks)$/.test(command)) return git(rest, files);
  if (command === "-C") return git(rest.slice(1), files.within(rest[0] ?? null));
  const grammar = COMMANDS.get(command);
  const parsed = grammar && parseFlags(rest, grammar);
  const here = files.list(".");
  const top = here.path && checkoutOf(here.path);
  if (!parsed || !top) return undefined;
  if (command === "branch" && parsed.operands.length > 0) return undefined;

  // An operand is a revision, a path, or both, as in HEAD:README.md.
  const paths = parsed.operands.flatMap((operand) => [operand, operand.replace(/^(:\d:|[^:]*:)/, "")]);
  const isPatch = parsed.has("p", "u", "U", "patch", "unified", "word-diff", "check");
  const showsText = isPatch || (/^(diff|show)$/.test(command) && !parsed.has(...SUMMARIES));
  // With no `--`, git takes the first operand that is a file, and all after it, for paths.
  const firstPath = command === "diff" ? parsed.operands.findIndex((operand) => files.exists(operand)) : -1;
  const named = firstPath < 0 ? [] : parsed.operands.slice(firstPath);
  const limits = rest.includes("--") ? rest.slice(rest.indexOf("--") + 1) : named;
  const isLimited = limits.length > 0 && !limits.some((path) => /^:|[*?[]/.test(path));
  // From a subfolder, it also shows what is uncommitted in the rest of the repository.
  const whole = command === "diff" && isWithin(top, files.root) ? top : files.root;
  const covered = isLimited ? limits : [whole];
  const shown = showsText ? covered : [];
  return [
    here,
    ...paths.map((path) => (grammar === HISTORY || command === "blame" ? files.read(path) : files.list(path))),
    ...parsed.doubtful.flatMap((path) => files.mentioned(path)),
    ...shown.flatMap((path) => files.search(path, { hidden: true, ignored: false, globs: [] })),
  ];
}
