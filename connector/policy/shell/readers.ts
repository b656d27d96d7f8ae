import type { Effect } from "../effects";
import type { Files } from "../files";
import { type Grammar, type Parsed, parseFlags } from "./flags";
import { git } from "./git";

/** What a program reads, or undefined unless these arguments make it do nothing else. */
type Reader = (args: string[], files: Files) => Effect[] | undefined;

function program(grammar: Grammar, reads: (parsed: Parsed, files: Files) => Effect[] | undefined): Reader {
  return (args, files) => {
    const parsed = parseFlags(args, grammar);
    return parsed && reads(parsed, files);
  };
}

const orHere = (paths: string[]): string[] => (paths.length > 0 ? paths : ["."]);
const nothing = (): Effect[] => [];
const contents = ({ operands, doubtful }: Parsed, files: Files): Effect[] => [
  ...operands.flatMap((path) => (path === "-" ? [] : files.read(path))),
  ...doubtful.flatMap((path) => files.mentioned(path)),
];
const names = ({ operands, doubtful }: Parsed, files: Files): Effect[] => [
  ...orHere(operands).map((path) => files.list(path)),
  ...doubtful.flatMap((path) => files.mentioned(path)),
];
const searchedIn = (parsed: Parsed): string[] => parsed.operands.slice(parsed.has("e", "regexp", "files") ? 0 : 1);

const SEARCH_FLAGS =
  "line-number ignore-case fixed-strings word-regexp count files-with-matches invert-match only-matching color quiet";
const SEARCH_VALUED = "regexp max-count context after-context before-context";

const grep = program(
  {
    flags: `EFGHIPabchilLnoqrsvwx0123456789 recursive ${SEARCH_FLAGS}`,
    valued: `ABCem include exclude exclude-dir ${SEARCH_VALUED}`,
  },
  (parsed, files) => {
    if (!parsed.has("r", "recursive")) {
      return searchedIn(parsed).flatMap((path) => (path === "-" ? [] : files.read(path)));
    }
    // Beside an --exclude, a file that matches no --include may be searched too.
    const only = parsed.has("exclude") ? [] : parsed.values("include");
    const skipped = parsed.values("exclude-dir").map((name) => `!${name}/`);
    const scope = {
      hidden: true,
      ignored: true,
      globs: [...only, ...skipped.filter((glob) => /^![\w.-]+\/$/.test(glob))],
    };
    return orHere(searchedIn(parsed)).flatMap((path) => files.search(path, scope));
  },
);

const rg = program(
  {
    flags: `FHINPSUaciloqnsuvwx0 files hidden no-ignore smart-case heading no-heading with-filename no-filename multiline pcre2 json column no-messages ${SEARCH_FLAGS}`,
    valued: `ABCMTdegmt glob type type-not max-depth max-columns sort ${SEARCH_VALUED}`,
  },
  (parsed, files) => {
    const paths = orHere(searchedIn(parsed));
    if (parsed.has("files")) return paths.map((path) => files.list(path));
    // A type, like a glob, also brings in the hidden files that it matches.
    const hidden = parsed.has("hidden", "u", "t", "type");
    const scope = { hidden, ignored: parsed.has("no-ignore", "u"), globs: parsed.values("g", "glob") };
    return paths.flatMap((path) => (path === "-" ? [] : files.search(path, scope)));
  },
);

const FIND_TEST = /^-(i?name|i?path|i?regex|type|m(ax|in)depth|mtime|mmin|size|perm)$/;
const FIND_WORD = /^([()!]|-(not|o|or|a|and|print0?|prune|empty|ls))$/;

export function findStarts<Word extends string | null>(args: Word[]): Word[] {
  const end = args.findIndex((arg) => /^[-(!]/.test(arg ?? ""));
  return end < 0 ? args : args.slice(0, end);
}

const find: Reader = (args, files) => {
  const starts = findStarts(args);
  for (let index = starts.length; index < args.length; index++) {
    const word = args[index] ?? "";
    if (FIND_TEST.test(word)) index++;
    else if (!FIND_WORD.test(word)) return undefined;
  }
  return orHere(starts).map((path) => files.list(path));
};

/** Only for printing a range of lines: sed's scripts can also write and run. */
const sed = program({ flags: "n" }, (parsed, files) => {
  const [script = "", ...operands] = parsed.operands;
  return /^((\d+|\$)(,(\d+|\$))?p;? *)+$/.test(script) ? contents({ ...parsed, operands }, files) : undefined;
});

const ends = program({ flags: "qv0123456789", valued: "cn lines bytes" }, contents);

export const READERS = new Map<string, Reader>(
  Object.entries({
    grep,
    rg,
    find,
    sed,
    git,
    head: ends,
    tail: ends,
    echo: nothing,
    true: nothing,
    false: nothing,
    // Other conversions can assign to a variable, or compute.
    printf: ([format = "-"]) => (/^-|%[^s%]/.test(format) ? undefined : []),
    pwd: program({ flags: "LP" }, nothing),
    which: program({ flags: "a" }, nothing),
    basename: program({}, nothing),
    dirname: program({}, nothing),
    tr: program({ flags: "cds" }, nothing),
    ls: program({ flags: "1AFGRSadghilnoprst all almost-all color human-readable group-directories-first" }, names),
    tree: program({ flags: "adfF dirsfirst gitignore", valued: "ILP" }, names),
    du: program({ flags: "achkms", valued: "d max-depth" }, names),
    stat: program({ valued: "c format" }, names),
    cat: program({ flags: "AETbenstv number" }, contents),
    nl: program({ valued: "bnsvw" }, contents),
    wc: program({ flags: "Lclmw lines words bytes" }, contents),
    cut: program({ flags: "s", valued: "bcdf" }, contents),
    sort: program({ flags: "Vbfhnru reverse unique", valued: "kt" }, contents),
    // A second operand is written.
    uniq: program({ flags: "cdiu" }, (parsed, files) =>
      parsed.operands.length > 1 ? undefined : contents(parsed, files),
    ),
    // In a folder it follows links.
    diff: program({ flags: "bquwy brief" }, (parsed, files) =>
      parsed.operands.some((path) => files.isFolder(path)) ? undefined : contents(parsed, files),
    ),
  } satisfies Record<string, Reader>),
);
