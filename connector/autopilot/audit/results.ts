import { stripVTControlCharacters } from "node:util";

export interface Counts {
  passed: number;
  failed: number;
  skipped: number;
}

export interface TestResults {
  /** Percent of the tests that ran. Never 100 unless the command exited with 0. Null when there was no test to run. */
  rate: number | null;
  /** Null when the output has no summary, and the exit code is all that is known. */
  counts: Counts | null;
  /** By name, where the output lists them. */
  seen: Set<string>;
  failing: Set<string>;
}

const SUBJECTS = {
  passed: /(\d+) (?:x?passed|passing)/g,
  failed: /(\d+) (?:failed|failing|errors?)/g,
  skipped: /(\d+) (?:skipped|pending|todo|ignored|xfailed|deselected|expected fail|filtered out)/g,
};

const all = (text: string, pattern: RegExp): RegExpExecArray[] => [...text.matchAll(pattern)];
const total = (text: string, pattern: RegExp): number => all(text, pattern).reduce((sum, [, n]) => sum + Number(n), 0);
const countsBy = (count: (key: keyof Counts) => number): Counts => ({
  passed: count("passed"),
  failed: count("failed"),
  skipped: count("skipped"),
});
const sum = (parts: Counts[]): Counts => countsBy((key) => parts.reduce((n, part) => n + part[key], 0));
const inWords = ([summary]: RegExpExecArray): Counts => countsBy((key) => total(summary, SUBJECTS[key]));

const PYTEST = /^(?:=+ )?(?:\d+ [a-z ]+,? )+in [\d.]+ ?s.*$|^(?:=+ )?no tests ran in .*$/gm;
const JEST_OR_VITEST = /^ *Tests:? +(?:\d+ |no tests).*$/gm;
const MOCHA = /^ +\d+ passing \(.*(?:\n +\d+ (?:pending|failing))*/gm;
const CARGO = /^test result: (?:ok|FAILED)\. .*$/gm;
const NODE_TEST = /^[#ℹ] tests \d+(?:\n[#ℹ] [a-z_]+ +[\d.]+)+/gmu;
const UNITTEST = /^Ran (\d+) tests? in [\d.]+s\n\n(?:OK|FAILED|NO TESTS RAN).*$/gm;

function unittest([summary, ran]: RegExpExecArray): Counts {
  const failed = total(summary, /(?:\(|, )(?:failures|errors|unexpected successes)=(\d+)/g);
  const skipped = total(summary, /(?:skipped|expected failures)=(\d+)/g);
  // Each subtest can fail, though only its test is counted as run.
  return { passed: Math.max(0, Number(ran) - failed - skipped), failed, skipped };
}

function nodeTest([summary]: RegExpExecArray): Counts {
  const words = { passed: /pass +(\d+)/g, failed: /(?:fail|cancelled) +(\d+)/g, skipped: /(?:skip\w*|todo) +(\d+)/g };
  return countsBy((key) => total(summary, words[key]));
}

function tap(text: string): Counts[] {
  const plan = all(text, /^1\.\.(\d+)/gm).at(-1);
  if (!plan) return [];
  const lines = all(text, /^(?:not )?ok\b.*$/gm).map(([line]) => line);
  const ran = lines.filter((line) => !/# (skip|todo)/i.test(line));
  const passed = ran.filter((line) => line.startsWith("ok")).length;
  const missing = Math.max(0, Number(plan[1]) - lines.length);
  return [{ passed, failed: ran.length - passed + missing, skipped: lines.length - ran.length }];
}

function go(text: string): Counts[] {
  const packages = all(text, /^(ok|FAIL|\?) *\t\S+.*$/gm).map(([line]) => line);
  if (packages.length === 0) return [];
  const tests = (word: string): number => all(text, new RegExp(`^ *--- ${word}: `, "gm")).length;
  const failedPackages = packages.filter((line) => line.startsWith("FAIL"));
  // Without -v, only packages are told apart.
  if (!VERBOSE_GO.test(text)) {
    return [
      {
        passed: packages.filter((line) => /^ok(?!.*no tests)/.test(line)).length,
        failed: failedPackages.length,
        skipped: 0,
      },
    ];
  }
  const unbuilt = failedPackages.filter((line) => line.endsWith("failed]")).length;
  return [{ passed: tests("PASS"), failed: tests("FAIL") + unbuilt, skipped: tests("SKIP") }];
}

/** One for each run of a test tool that the output tells of. */
function summariesIn(text: string): Counts[] {
  const cargo = all(text, CARGO).map(inWords);
  const node = all(text, NODE_TEST).map(nodeTest);
  return [
    ...[PYTEST, JEST_OR_VITEST, MOCHA].flatMap((pattern) => all(text, pattern).map(inWords)),
    ...all(text, UNITTEST).map(unittest),
    ...(cargo.length > 0 ? [sum(cargo)] : []),
    ...(node.length > 0 ? node : tap(text)),
    ...go(text),
  ];
}

/** Rounded down, so that one failure in many thousands is not 100. */
const rateOf = ({ passed, failed }: Counts): number => Math.floor((10_000 * passed) / (passed + failed)) / 100;

const VERBOSE_GO = /^=== RUN /m;
const NAMED_BY_GO = /^ *--- (?<verdict>PASS|FAIL): (?<name>\S+)/gm;
const NAMED = [
  /^ *(?<verdict>ok|not ok) \d+ - (?<name>.+?)(?: # .*)?$/gm,
  /^ *(?<verdict>✔|✖) (?<name>.+) \([\d.]+ms\)$/gmu,
  /^test (?<name>\S+) \.\.\. (?<verdict>ok|FAILED)$/gm,
];

function namesIn(text: string): Pick<TestResults, "seen" | "failing"> {
  // Without -v, Go names only what fails, so a test that was mended would seem to be gone.
  const patterns = VERBOSE_GO.test(text) ? [...NAMED, NAMED_BY_GO] : NAMED;
  // A file that cannot be loaded is listed in place of its tests.
  const tests = patterns
    .flatMap((pattern) => all(text, pattern))
    .map(({ groups: { name = "", verdict = "" } = {} }) => ({ name, ok: /^(ok|✔|PASS)$/u.test(verdict) }))
    .filter(({ name }) => !/\.[cm]?[jt]sx?$/.test(name));
  return {
    seen: new Set(tests.map(({ name }) => name)),
    failing: new Set(tests.filter(({ ok }) => !ok).map(({ name }) => name)),
  };
}

/** Reads the output of pytest, unittest, node:test, Vitest, Jest, Mocha, TAP, go test or cargo test. */
export function readResults(output: string, exitCode: number | null): TestResults {
  const text = stripVTControlCharacters(output).replaceAll("\r\n", "\n");
  const summaries = summariesIn(text);
  const counts = summaries.length > 0 ? sum(summaries) : null;
  const rates = summaries.filter(({ passed, failed }) => passed + failed > 0).map(rateOf);
  // The worst counts, so that a summary which the code under test prints can only lower the rate.
  const worst = rates.reduce((a, b) => Math.min(a, b), 100);
  // pytest and unittest exit with 5 when they find no test.
  const isEmpty = counts !== null && rates.length === 0 && (exitCode === 0 || exitCode === 5);
  const isUnexplained = exitCode === null || (exitCode !== 0 && worst === 100);
  const rate = isUnexplained ? 0 : worst;
  return { rate: isEmpty ? null : rate, counts, ...namesIn(text) };
}

export function describeResults({ rate, counts }: TestResults): string {
  if (rate === null) return "no tests ran";
  if (!counts) return rate === 100 ? "the test command succeeded" : "the test command failed";
  const summary = `${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped`;
  return rate === 0 && counts.failed === 0 ? `${summary}, but the test command failed` : summary;
}
