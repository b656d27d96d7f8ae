import { expect, test } from "vitest";
import { parseDuration, splitCommand } from "./arguments";

test.each([
  [`node "/my folder/a.js" --name='x $y' a\\ b ""`, ["node", "/my folder/a.js", "--name=x $y", "a b", ""]],
  ["tr a b | sort", ["sh", "-c", "tr a b | sort", "sh"]],
  ["KEY=1 agent", ["sh", "-c", 'KEY=1 agent "$@"', "sh"]],
  ["~/bin/agent", ["sh", "-c", '~/bin/agent "$@"', "sh"]],
  ["cat > out.txt", ["sh", "-c", 'cat > out.txt "$@"', "sh"]],
  ["./agent.sh", [`${process.cwd()}/agent.sh`]],
  [" ", []],
])("--command %s", (line, words) => {
  expect(splitCommand(line)).toEqual(words);
});

test("a length of time is in seconds unless it says otherwise", () => {
  expect(["90", "1.5", " 10M ", "2 hours", "500ms"].map((text) => parseDuration("--timeout", text))).toEqual([
    90_000, 1500, 600_000, 7_200_000, 500,
  ]);
  for (const text of ["", "soon", "-1s", "1.2.3"])
    expect(() => parseDuration("--timeout", text)).toThrow("--timeout takes");
  expect(() => splitCommand('echo "open')).toThrow("cannot be read");
});
