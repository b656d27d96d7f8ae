import { mkdirSync, mkdtempSync, realpathSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { likenessOf } from "./likeness";

const newRoot = () => realpathSync(mkdtempSync(join(tmpdir(), "likeness-")));
const root = newRoot();
mkdirSync(join(root, "src"));
symlinkSync(newRoot(), join(root, "out"));

const like = (call, cwd = root) => likenessOf({ id: "1", title: "", paths: [], ...call }, { cwd, root: cwd });
const run = (command, more) => like({ kind: "execute", command, ...more });
const edit = (...paths) => like({ kind: "edit", paths });
const fetch = (input) => like({ kind: "fetch", input: JSON.stringify(input) });

test.each([
  ["npm test", "npm test src/a.test.ts", true],
  ["npm test -- a.test.ts", "npm test -- b.test.ts c.test.ts", true],
  ["pytest tests/a.py::one", "pytest", true],
  ["go test ./...", "go test ./src", true],
  ["make && make install", "make && make install", true],
  ["npm test", "npm test && rm -rf src", false],
  ["npm test", "npm test\nrm -rf src", false],
  ["npm test", "npm test $(touch x)", false],
  ["npm test", "npm test > src/a.ts", false],
  ["npm test", "npm test --script-shell=./x", false],
  ["npm test", "npm test ../other", false],
  ["npm test", "npm test /etc", false],
  ["npm test", "npm test out/a.ts", false],
  ["npm test", "npm tester", false],
  ["npm test", "CI=1 npm test", false],
  ["git add src", "git add .env", false],
  ["pytest -p one", "pytest -p other", false],
  ["npm run deploy staging", "npm run deploy production", false],
  ["rm a.txt", "rm b.txt", false],
  ["node a.js", "node b.js", false],
])("%j and %j are alike: %s", (a, b, alike) => {
  expect(run(a).key === run(b).key).toBe(alike);
});

test("a command is tied to its folder and its tool's settings, in every worktree", () => {
  const { key, covers } = run("npm test a.ts");
  expect(covers).toBe("“npm test” in the top folder, alone or followed by names and paths within the project");
  expect(run("npm test", { cwd: join(root, "src") }).key).not.toBe(key);
  expect(run("npm test", { input: '{"dangerouslyDisableSandbox":true}' }).key).not.toBe(key);
  expect(like({ kind: "execute", command: "npm test" }, newRoot()).key).toBe(key);
});

test("edits are alike within one folder, and never for hidden files, keys or the outside", () => {
  expect(edit("src/a.ts").key).toBe(edit(join(root, "src/b.ts")).key);
  expect(edit("src/a.ts").key).not.toBe(edit("src/deep/a.ts").key);
  for (const paths of [[], [".github/ci.yml"], ["src/.npmrc"], ["src/tls.key"], ["out/a"], ["../a"], ["a", "src/b"]]) {
    expect(edit(...paths), String(paths)).toBeUndefined();
  }
});

test("fetches are alike by origin, and an unknown tool has no like", () => {
  const { key } = fetch({ url: "https://example.com/a", prompt: "Sum up" });
  expect(fetch({ url: "https://example.com/b" }).key).toBe(key);
  expect(fetch({ url: "https://example.com@example.org/" }).key).not.toBe(key);
  expect(fetch({ url: "https://example.com/a", method: "POST" })).toBeUndefined();
  expect(like({ kind: "other", input: "{}" })).toBeUndefined();
});
