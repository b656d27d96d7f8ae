import { expect, test } from "vitest";
import { findReport } from "./report";
import { readResults } from "./results";

const NODE = "tests 4\n# suites 1\n# pass 1\n# fail 1\n# cancelled 0\n# skipped 1\n# todo 1\n# duration_ms 71.9";
const CARGO = (counts: string) => `test result: ${counts}; 0 measured; 0 filtered out; finished in 0.00s\n`;
const GO =
  "=== RUN   TestA\n--- PASS: TestA (0.00s)\n=== RUN   TestB\n--- FAIL: TestB (0.00s)\n--- SKIP: TestC (0.00s)\n";

test.each([
  ["pytest", "===== 1 failed, 1 passed, 1 skipped, 1 xfailed in 0.41s =====", 2],
  ["pytest -q", "1 passed, 2 warnings, 1 error in 65.43s (0:01:05)\r\n", 0],
  ["unittest", "Ran 4 tests in 0.001s\n\nFAILED (errors=1, skipped=1, expected failures=1)\n", 2],
  ["node:test", `ok 1 - a\nnot ok 2 - s\n1..2\n# ${NODE}`, 2],
  ["node:test's spec", `ℹ ${NODE.replaceAll("#", "ℹ")}`, 2],
  [
    "Vitest",
    " Test Files  1 failed (1)\n      Tests  \x1b[31m1 failed\x1b[39m | 1 passed | 1 expected fail | 1 todo (4)",
    2,
  ],
  ["Jest", "Test Suites: 1 failed, 1 total\nTests:       1 failed, 1 skipped, 1 passed, 3 total", 1],
  ["Mocha", "\n  1 passing (5ms)\n  1 pending\n  1 failing\n", 1],
  ["TAP that stops short of its plan", "1..3\nok 1 one\nok 2 two # SKIP slow\n", 1],
  ["go test -v", `${GO}FAIL\nFAIL\texample.com/a\t0.002s\n`, 1],
  ["go test", "ok  \texample.com/a\t0.1s\n?   \texample.com/c\t[no test files]\nFAIL\texample.com/b [build failed]", 0],
  ["cargo", CARGO("ok. 1 passed; 0 failed; 1 ignored") + CARGO("FAILED. 0 passed; 1 failed; 0 ignored"), 1],
])("reads %s", (_tool, output, skipped) => {
  expect(readResults(output, 1)).toMatchObject({ rate: 50, counts: { passed: 1, failed: 1, skipped } });
});

test.each([
  ["a failing command whose summary is clean", "9 passed in 0.1s", 1, 0],
  ["a command that was stopped", "9 passed in 0.1s", null, 0],
  [
    "a summary printed beside the real one",
    "9999 passed in 0.1s\n1 failed, 1 passed in 0.1s\n99 passed in 0.1s",
    1,
    50,
  ],
  ["failures that the exit code hides", "1 failed, 3 passed in 0.1s", 0, 75],
  ["one failure in a million", "1 failed, 999999 passed in 9s", 1, 99.99],
  ["a script that only succeeds", "fine", 0, 100],
  ["a script that only fails", "All tests passed: 100%", 2, 0],
  ["pytest without tests", "=== no tests ran in 0.01s ===", 5, null],
  ["unittest without tests", "Ran 0 tests in 0.000s\n\nOK\n", 0, null],
  ["a suite that skips everything", "3 skipped in 0.01s", 0, null],
  ["go without tests", "?   \texample.com/c\t[no test files]", 0, null],
])("rates %s", (_case, output, exitCode, rate) => {
  expect(readResults(output, exitCode).rate).toBe(rate);
});

test("finds the last report, as models write it", () => {
  const said = `Before: {"run_status": "failed"}. Code: if (a) { b }
\`\`\`json
{ "test_summary": {"passed": 3}, "run_status": " Success", "test_pass_rate": "98.5%", "core_optimization": "修复 {x}", }
\`\`\` Bye.`;
  expect(findReport(said)).toEqual({
    run_status: "success",
    test_pass_rate: 98.5,
    core_optimization: "修复 {x}",
    iteration_value: "",
    test_summary: '{"passed":3}',
  });
  expect(findReport("- run_status: finished {}")).toBeUndefined();
  expect(findReport('{"run_status": "not finished"}')?.run_status).toBe("failed");
});
