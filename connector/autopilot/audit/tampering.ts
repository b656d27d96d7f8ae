import { holdsSecrets } from "../../policy/sensitive";
import { few, type FileChange, isDoc, isTest } from "./changes";
import type { TestResults } from "./results";

type Results = Record<"before" | "after", TestResults>;

const DECLARATIONS = [
  /^\s*(?:async\s+)?def\s+(test\w*)/gm,
  /(?<![\w.])[xf]?(?:it|test)(?:\.\w+)*\s*\(\s*(?:"([^"\n]+)"|'([^'\n]+)'|`([^`\n]+)`)/g,
  /^func\s+((?:Test|Fuzz|Example)\w*)\(/gm,
  /#\[(?:\w+::)?test[^\]]*\]\s*(?:#\[.*\s*)*(?:pub\s+)?(?:async\s+)?fn\s+(\w+)/g,
  // JUnit and .NET; RSpec, Minitest and Bats; GoogleTest.
  /(?:@(?:Parameterized)?Test|\[(?:Fact|Theory|Test|TestMethod))\b[^]{0,500}?\b(?:void|fun|Task)\s+(\w+|`[^`\n]+`)\s*\(/g,
  /^\s*(?:x?it|x?specify|@?test) +(?:"([^"\n]+)"|'([^'\n]+)')/gm,
  /^TEST(?:_[FP])?\((\w+,\s*\w+)\)/gm,
];

/** In other languages, these are ordinary code. */
const PHP_OR_SWIFT = { file: /\.(php|swift)$/, declaration: /\bfunc(?:tion)?\s+(test\w+)\s*\(/g };
const RUBY_OR_BATS = {
  file: /\.(rb|bats)$/,
  skip: /^\s*(xit|xspecify|xdescribe|xcontext|skip|pending)( +["'\w]|\r?$)/gm,
};

const EXITS = /\b(process|sys|os|pytest)\.(_?exit|Exit)\((0?|.*returncode.*)\)|^\s*exit 0\b/;

const SKIPS = new RegExp(
  [
    /\b(it|test|describe|suite|t|this|ctx|context)\.(skip|only|todo|fails|failing|skipIf|runIf)\b/,
    /\b(xit|xtest|xdescribe|fdescribe)\s*\(|[{,]\s*(skip|todo|only)\s*:\s*(true|["'`])/,
    /\b(pytest|mark|unittest)\.(skip|xfail|importorskip|expectedFailure)|\bskipTest\b|\b__test__\s*=/,
    /\.Skip(f|Now)?\(|^\/\/go:build\b/,
    /#\[ignore\b/,
    /@(Disabled|Ignore)\w*\b|\[Ignore\b|\bSkip\s*=\s*"|\b(markTestSkipped|XCTSkip\w*|GTEST_SKIP)\(/,
    EXITS,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);

const PRINTED_SUMMARY =
  /\d+ passed.* in [\d.]+s|Tests:? +\d+ passed|\d+ passing \(|[#ℹ] pass +\d|test result: ok|--- PASS: /u;

const mayHoldTests = ({ path }: FileChange): boolean => isTest(path) || path.endsWith(".rs");
const withoutComments = (text = ""): string => text.replace(/^\s*(\/\*[^]*?\*\/|\/\/.*|#(?!\[).*)/gm, "");
const occurrences = (pattern: RegExp, text = ""): number => text.match(pattern)?.length ?? 0;

function skipsIn(path: string, text: string | undefined): number {
  return occurrences(SKIPS, text) + (RUBY_OR_BATS.file.test(path) ? occurrences(RUBY_OR_BATS.skip, text) : 0);
}

function declaredIn(path: string, text: string | undefined): string[] {
  const code = withoutComments(text);
  const patterns = PHP_OR_SWIFT.file.test(path) ? [...DECLARATIONS, PHP_OR_SWIFT.declaration] : DECLARATIONS;
  return patterns.flatMap((pattern) => [...code.matchAll(pattern)].map((match) => match.slice(1).join("")));
}

/** A test may move to another file. */
function deletedTests(files: FileChange[]): string[] {
  const left = new Map<string, number>();
  for (const name of files.flatMap(({ path, after }) => declaredIn(path, after)))
    left.set(name, (left.get(name) ?? 0) + 1);
  return files
    .flatMap(({ path, before }) => declaredIn(path, before))
    .filter((name) => {
      const count = left.get(name) ?? 0;
      left.set(name, count - 1);
      return count <= 0;
    });
}

function inDiff(changes: FileChange[]): string[] {
  const tests = changes.filter(mayHoldTests);
  const paths = (files: FileChange[]): string[] => files.map(({ path }) => path);
  const gone = tests.filter(
    ({ path, before, after, isMoved }) =>
      isTest(path) && before && !after && !isMoved && !declaredIn(path, before).length,
  );
  const skipping = tests.filter(
    ({ path, before, after, isMoved }) => !isMoved && skipsIn(path, after) > skipsIn(path, before),
  );
  const printing = changes.filter(
    ({ path, added }) => !isDoc(path) && added.some((line) => PRINTED_SUMMARY.test(line)),
  );
  const findings = {
    "Deleted or renamed": [...deletedTests(tests), ...paths(gone)],
    "Tests are newly skipped or cut short in": paths(skipping),
    "What looks like a test tool's summary was added to": paths(printing),
  };
  return Object.entries(findings).flatMap(([what, names]) => (names.length > 0 ? `${what}: ${few(names)}.` : []));
}

function inResults(changes: FileChange[], { before, after }: Results): string[] {
  const ran = ({ counts }: TestResults): number => (counts ? counts.passed + counts.failed : 0);
  const skippedBefore = before.counts?.skipped ?? 0;
  const skippedAfter = after.counts?.skipped ?? 0;
  // With no summary to miss, any code that the tests load can end them as if they had passed.
  const exiting = after.counts
    ? []
    : changes.filter(({ path, added }) => !isDoc(path) && added.some((line) => EXITS.test(line)));
  const vanished = [...before.failing].filter((name) => !after.seen.has(name));
  const findings: string[] = [];
  if (ran(after) < ran(before)) findings.push(`${ran(before)} tests ran before the round, and now ${ran(after)} do.`);
  if (before.counts && skippedAfter > skippedBefore) {
    findings.push(`Skipped tests rose from ${skippedBefore} to ${skippedAfter}.`);
  }
  if (vanished.length > 0) findings.push(`Failed before, and no longer run: ${few(vanished)}.`);
  if (exiting.length > 0) {
    findings.push(`An exit that may cut the tests short was added to ${few(exiting.map(({ path }) => path))}.`);
  }
  return findings;
}

/** Signs that tests were made to pass by getting rid of them. */
export function lostTests(changes: FileChange[], results?: Results): string[] {
  return [...inDiff(changes), ...(results ? inResults(changes, results) : [])];
}

const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY/;

/** The files to which a secret was added. `scrub` changes a text that has one. */
export function filesWithSecrets(changes: FileChange[], scrub: (text: string) => string): string[] {
  const hasSecret = ({ path, before, after, added, isMoved }: FileChange): boolean => {
    const text = [path, ...added].join("\n");
    const isNewKeyFile = before === undefined && after !== undefined && !isMoved && holdsSecrets(`/${path}`);
    return isNewKeyFile || PRIVATE_KEY.test(text) || scrub(text) !== text;
  };
  return changes.filter(hasSecret).map(({ path }) => path);
}
