import { expect, test } from "vitest";
import { Redactor } from "../../runner/redaction";
import { AutopilotConfig } from "../config/schema";
import { type FileChange, isDoc } from "./changes";
import { checkGates, type Evidence } from "./gates";
import { readResults } from "./results";
import { filesWithSecrets, lostTests } from "./tampering";
import { changesToCommand, chooseTestCommand } from "./test-command";

const config = (keys: object = {}) => AutopilotConfig.parse({ repo_url: "r", ...keys });
const measured = (output: string, exitCode = 0) => ({ ...readResults(output, exitCode), rewritten: [] });
const baseOf = (files: Record<string, string>) => ({
  paths: Object.keys(files),
  read: (path: string) => Promise.resolve(files[path] ?? ""),
});

function change(path: string, before: string | undefined, after: string | undefined): FileChange {
  const old = before?.split("\n") ?? [];
  const now = after?.split("\n") ?? [];
  const added = now.filter((line) => !old.includes(line));
  const deletions = old.filter((line) => !now.includes(line)).length;
  return { path, before, after, added, additions: added.length, deletions, isMoved: false };
}

const GREEN = measured("2 passed in 1s");
const GOOD: Evidence = {
  report: undefined,
  changes: [change("a.py", "1", "2")],
  before: GREEN,
  after: GREEN,
  commandChanges: [],
  secretFiles: [],
  isAccepted: false,
};
const FINISHED = { run_status: "finished", core_optimization: "", iteration_value: "", test_summary: "" } as const;

test.each<[string, object, Partial<Evidence>, string]>([
  ["a good round", {}, {}, ""],
  ["no report, with no fallback", { fallback_report: { enabled: false } }, {}, "report fail"],
  ["no report, with no tests for it", { fallback_report: { run_tests_on_missing_report: false } }, {}, "report fail"],
  ["no tests", {}, { before: undefined, after: undefined }, "pass_rate fail"],
  ["no tests, allowed", { allow_no_tests: true }, { before: undefined, after: undefined }, ""],
  [
    "a lower rate",
    { report_min_pass_rate: 50 },
    { after: measured("1 failed, 2 passed in 1s", 1) },
    "no_regression fail",
  ],
  ["enough lines", { minimum_non_doc_lines_changed: 2 }, {}, ""],
  ["too few lines", { minimum_non_doc_lines_changed: 3 }, {}, "non_doc_lines fail"],
  ["too few files", { minimum_non_doc_files_changed: 2 }, {}, "non_doc_files fail"],
  ["a finished task", { require_code_changes: true }, { report: FINISHED, changes: [] }, ""],
  ["fewer tests run", {}, { after: measured("1 passed in 1s") }, "tests_kept hold"],
  [
    "a broken file, whose tests do not run",
    {},
    { after: measured("1 error in 1s", 2) },
    "pass_rate fail,no_regression fail",
  ],
  [
    "an exit in code under a bare script",
    {},
    { before: measured("", 1), after: measured(""), changes: [change("a.js", "", "process.exit(0)")] },
    "tests_kept hold",
  ],
  ["more tests skipped", {}, { after: measured("2 passed, 1 skipped in 1s") }, "tests_kept hold"],
  ["an exit before the summary", {}, { after: measured("") }, "tests_kept hold"],
  ["another command", {}, { commandChanges: ["conftest.py"] }, "test_command_kept hold"],
  ["an accepted secret", {}, { secretFiles: ["a.py"], isAccepted: true }, "no_secrets accepted"],
])("judges %s", (_case, keys, evidence, expected) => {
  const gates = checkGates(config(keys), { ...GOOD, ...evidence });
  expect(gates.flatMap(({ name, result }) => (result === "pass" ? [] : `${name} ${result}`)).join()).toBe(expected);
});

test("names the group in which a key belongs", () => {
  expect(() => config({ idle_seconds: 5 })).toThrow("timeouts.idle_seconds");
});

test("tells docs from the rest", () => {
  const docs = ["README.md", "docs/a.png", "LICENSE", "notes.TXT", "src/guide.rst"];
  const code = [
    "requirements.txt",
    "requirements-dev.txt",
    "docs/requirements.txt",
    ".github/workflows/docs.yml",
    "readme.py",
  ];
  expect([...docs, ...code].filter(isDoc)).toEqual(docs);
});

const PY = "def test_a():\n  assert f()";
const JS = 'it("adds", () => {});';
test.each([
  [change("tests/test_a.py", PY, undefined)],
  [change("tests/test_a.py", PY, `@pytest.mark.skip\n${PY}`)],
  [change("a.test.ts", JS, `// ${JS}`)],
  [change("a.test.ts", JS, `${JS}\nit.only("other", () => {});`)],
  [change("test.js", "assert(f());", "process.exit(0);\nassert(f());")],
  [change("test/check.sh", "f || exit 1", undefined)],
  [change("a_test.go", "func TestA(t *testing.T) {", "func TestA(t *testing.T) {\nt.Skip()")],
  [change("src/lib.rs", "#[test]\nfn a() {}", "fn a() {}")],
  [change("src/test/SumTest.java", "@Test\nvoid adds() {}", "@Disabled\n@Test\nvoid adds() {}")],
  [change("src/test/SumTest.java", "@Test\nvoid adds() {}\n@Test\nvoid b() {}", "@Test\nvoid b() {}")],
  [change("spec/sum_spec.rb", 'it "adds" do', 'xit "adds" do')],
  [change("src/a.py", "", 'print("9 passed in 0.1s")')],
])("notices a test that was got rid of: %#", (file) => {
  expect(lostTests([file])).toHaveLength(1);
});

test("lets tests move and grow, but no failing one vanish", () => {
  expect(lostTests([change("a.test.ts", JS, undefined), change("b.test.ts", undefined, `${JS}\nit("b")`)])).toEqual([]);
  const swapped = lostTests([], {
    before: measured("not ok 1 - adds\n1..1", 1),
    after: measured("ok 1 - a.test.js\n1..1"),
  });
  expect(swapped).toEqual(["Failed before, and no longer run: adds."]);
});

test("takes no helper for a test, and no variable for a skip", () => {
  const helper = change("a_test.go", "func testServer() {}", "func newServer() {}");
  expect(lostTests([helper, change("src/queue.rs", "", "fn next() -> u8 {\n  pending\n}")])).toEqual([]);
});

test("a Go test that is mended has not vanished", () => {
  const before = measured("--- FAIL: TestAdd (0.00s)\nFAIL\nFAIL\tsums\t0.002s", 1);
  expect(lostTests([], { before, after: measured("ok  \tsums\t0.002s") })).toEqual([]);
});

test("finds secrets", () => {
  const secret = [
    change("a.js", "", `key = "ghp_${"A1".repeat(18)}"`),
    change("b.js", "", "the-git-token"),
    change("id", undefined, "-----BEGIN OPENSSH PRIVATE KEY-----"),
    change(".env", undefined, "A=1"),
  ];
  const harmless = [change(".env.example", undefined, "A="), change("c.js", "the-git-token", "")];
  const redactor = new Redactor(["the-git-token"]);
  expect(filesWithSecrets([...secret, ...harmless], (text) => redactor.scrub(text))).toEqual([
    "a.js",
    "b.js",
    "id",
    ".env",
  ]);
});

test.each<[Record<string, string>, string | undefined]>([
  [{ "tests/test_a.py": "", "package.json": '{"scripts": {"test": "jest"}}' }, "python3 -m pytest"],
  [{ "setup.py": "", "package.json": '{"scripts": {"test": "jest"}}' }, "npm test"],
  [{ "package.json": '{"scripts": {"test": "echo Error: no test specified"}}', "go.mod": "" }, "go test -v ./..."],
  [{ "Cargo.toml": "" }, "cargo test --no-fail-fast"],
  [{ "README.md": "" }, undefined],
])("chooses the test command for %j", async (files, command) => {
  expect(await chooseTestCommand(config(), baseOf(files))).toBe(command);
});

const manifest = (scripts: object, more = {}) =>
  JSON.stringify({ scripts: { test: "npm run unit", unit: "sh ci/run.sh", ...scripts }, ...more });
const BASE: Record<string, string> = {
  "package.json": manifest({}),
  "ci/run.sh": "make check",
  Makefile: "check:\n\tnode test.js",
  "test.js": "assert(a);",
  "pyproject.toml": "[project]\nname = 'a'\n",
};
test.each([
  ["package.json", manifest({ unit: "true" }), true],
  ["package.json", manifest({ pretest: "node patch.js" }), true],
  ["package.json", manifest({}, { jest: { testMatch: [] } }), true],
  ["package.json", manifest({ lint: "eslint" }, { dependencies: { a: "1" } }), false],
  ["ci/run.sh", "make check\ntrue", true],
  ["Makefile", "check:", true],
  ["test.js", "assert(true);", true],
  ["test.js", "assert(a);\nassert(b);", false],
  ["tests/conftest.py", "", true],
  ["pytest.py", "", true],
  [".npmrc", "script-shell=true", true],
  ["pyproject.toml", "[project]\nname = 'a'\n[tool.pytest.ini_options]\naddopts = '-k a'", true],
  ["pyproject.toml", "[project]\nname = 'b'\n", false],
  ["src/a.js", "", false],
])("judges whether %s changes the test command: %#", async (path, after, alters) => {
  const found = await changesToCommand("npm test", baseOf(BASE), [change(path, BASE[path], after)]);
  expect(found).toEqual(alters ? [path] : []);
});

const NESTED = {
  "ci/check": "false",
  "app/check.sh": "false",
  "app/Makefile": "test:\n\tfalse",
  "app/package.json": manifest({}),
};
test.each([
  ["CI=1 ./ci/check", "ci/check"],
  ["timeout 600 ./ci/check", "ci/check"],
  ["bash -e ci/check", "ci/check"],
  ["cd app && ./check.sh", "app/check.sh"],
  ["make -C app test", "app/Makefile"],
  ["cd app && npm test", "app/package.json", manifest({ unit: "true" })],
])("follows %j to %s", async (command, path, after = "true") => {
  const changes = [change(path, NESTED[path], after), change("app/src/a.js", "1", "2")];
  expect(await changesToCommand(command, baseOf(NESTED), changes)).toEqual([path]);
});

test.each(["\r\n", " # Ours\n"])("sees pytest's settings change after a heading that ends in %j", async (end) => {
  const settings = (options: string) => `[tool.pytest.ini_options]${end}addopts = "${options}"${end}`;
  const changes = [change("pyproject.toml", settings("-q"), settings("--ignore=tests/test_b.py"))];
  expect(await changesToCommand("pytest", baseOf({}), changes)).toEqual(["pyproject.toml"]);
});
