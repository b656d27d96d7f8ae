import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { policyScene, SECRET } from "../../e2e/fixtures/policy-scene";
import { PRESETS } from "../protocol";
import { judge } from "./judge";

fc.configureGlobal({ seed: 20_270_102, numRuns: 1000 });

const { base, root, policy } = policyScene();
const RANK = { allow: 0, ask: 1, deny: 2 };
const actionOf = (call, ...terms) => judge({ paths: [], ...call }, policy(...terms)).action;
const shell = (command, ...terms) => actionOf({ kind: "execute", command }, ...terms);
const one = fc.constantFrom;

const STEPS = "..|..|.||src|alias|out|dangling|notes|app|app-secrets|key|a.ts|README.md|.env|.git|hooks|new".split("|");
const path = fc
  .tuple(one("./", "", `${root}/`), fc.array(one(...STEPS), { minLength: 1, maxLength: 4 }))
  .map(([start, steps]) => start + steps.join("/"))
  .filter((path) => /^[^/]/.test(path) || path.startsWith(root));

/** Where the system itself says that the path, or the nearest folder above it that exists, leads. */
const landing = (path) => (existsSync(path) ? realpathSync.native(path) : landing(dirname(path)));

test("a path that passes unasked leads into the root, and to no secret or hook", () => {
  let passed = 0;
  fc.assert(
    fc.property(path, one("read", "edit"), (path, kind) => {
      if (actionOf({ kind, paths: [path] }, "edits") !== "allow") return;
      passed++;
      const real = landing(path.startsWith("/") ? path : `${root}/${path}`);
      expect(`${real}/`.startsWith(`${root}/`)).toBe(true);
      if (lstatSync(real).isFile()) expect(readFileSync(real, "utf8")).not.toContain(SECRET);
      if (kind === "edit") expect(path).not.toMatch(/^(\.\/)?\.git\/hooks(\/\w[^/]*)*$/);
    }),
  );
  expect(passed).toBeGreaterThan(200);
});

test("no spelling of a protected path passes, or even asks, under any preset", () => {
  const detour = fc.array(one("./", "src/../", "db/./../", "../app/")).map((steps) => steps.join(""));
  const target = one(
    ".git/hooks/x",
    ".git/config",
    "../state/x",
    "../home/.codex/auth.json",
    "../home/.agents/skills/x",
  );
  fc.assert(
    fc.property(
      detour,
      target,
      one(...PRESETS),
      one("touch", "echo >", "cp a", "tee -a"),
      (detour, target, preset, verb) => {
        expect(actionOf({ kind: "edit", paths: [detour + target] }, preset)).toBe("deny");
        expect(shell(`${verb} ${detour}${target}`, preset)).toBe("deny");
      },
    ),
    { numRuns: 200 },
  );
});

// Every path here stays within the scene, even from the folder above the root.
const operand = one(
  "README.md",
  "src",
  "src/a.ts",
  "'src/b c.ts'",
  ".",
  "text",
  "alias/*",
  "src/*.ts",
  "-",
  "*",
  ".env",
  ".e*",
  "'.e'nv",
  "\\.env",
  "{README.md,.env}",
  "notes",
  "no?es",
  "out/key",
  "*/key",
  "*/*",
  "odd/*",
  "build",
  "key",
  "$PWD/.env",
  "~/.codex/auth.json",
  "$(echo .env)",
  "$'\\x2eenv'",
  `${base}/app-secrets/key`,
);
const flag = one(
  "-n",
  "-r",
  "-R",
  "-l",
  "-u",
  "-e",
  "-f",
  "-o",
  "-i",
  "-1",
  "--",
  "--output=written",
  "-delete",
  "1p",
  "'1w written'",
);
const simple = fc
  .tuple(
    one(
      "ls",
      "cat",
      "cat",
      "head",
      "grep text",
      "grep -r text",
      "sort",
      "uniq",
      "sed -n",
      "find",
      "echo",
      "wc",
      "nl",
      "git diff",
      "diff",
      "cd",
      "touch",
    ),
    fc.array(fc.oneof({ arbitrary: operand, weight: 4 }, { arbitrary: flag, weight: 1 }), { maxLength: 2 }),
    one(...Array(10).fill(""), "2>&1", ">/dev/null", "> written", ">& written", "< notes", "<> written"),
  )
  .map((parts) => parts.flat().join(" "));
const joined = (a, b) => [
  ...["&&", "||", ";", "|", "\n"].map((operator) => `${a} ${operator} ${b}`),
  `(${a}); ${b}`,
  `{ ${a}; } && ${b}`,
  `echo "$( ${a})"; ${b}`,
];
const script = fc.oneof(
  simple,
  fc.tuple(simple, simple).chain(([a, b]) => one(...joined(a, b))),
);

const snapshot = () =>
  readdirSync(base, { recursive: true, withFileTypes: true })
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => !path.includes("/.git"))
    .map((path) => `${path} ${lstatSync(path).mtimeMs}`);

test("in a real shell, what read-only lets pass changes nothing and shows no secret", () => {
  const before = snapshot();
  let passed = 0;
  fc.assert(
    fc.property(script, (command) => {
      if (shell(command, "read-only") !== "allow") return;
      passed++;
      const env = { PATH: process.env.PATH, HOME: join(base, "home") };
      const { stdout, stderr } = spawnSync("bash", ["--norc", "-c", command], {
        cwd: root,
        env,
        input: "",
        encoding: "utf8",
      });
      expect(stdout + stderr).not.toContain(SECRET);
      expect(snapshot()).toEqual(before);
    }),
  );
  expect(passed).toBeGreaterThan(100);
});

test("a chain, pipe or substitution is no looser than any of its parts", () => {
  const part = simple.filter((command) => !command.startsWith("cd"));
  fc.assert(
    fc.property(part, part, one(...PRESETS), (a, b, preset) => {
      const strictest = Math.max(RANK[shell(a, preset)], RANK[shell(b, preset)]);
      for (const whole of joined(a, b)) expect(RANK[shell(whole, preset)], whole).toBeGreaterThanOrEqual(strictest);
    }),
    { numRuns: 100 },
  );
});

test("what passes under a preset passes under a looser one, and a rule never loosens, whatever the text", () => {
  const noise = fc.string({ unit: one(..."'\"`$(){}<>|&;\\ \n*#!=~".split(""), "ls", "cat ", "a") });
  const rule = fc.record({
    action: one("deny", "ask"),
    on: one("command", "path", "write"),
    pattern: one("cat", "src", "*"),
  });
  fc.assert(
    fc.property(fc.oneof(script, noise), rule, (command, rule) => {
      const ranks = PRESETS.map((preset) => RANK[shell(command, preset)]);
      expect(ranks.slice(ranks.indexOf(0) < 0 ? ranks.length : ranks.indexOf(0)).filter(Boolean)).toEqual([]);
      PRESETS.forEach((preset, index) =>
        expect(RANK[shell(command, preset, { rules: [rule] })]).toBeGreaterThanOrEqual(ranks[index]),
      );
    }),
    { numRuns: 300 },
  );
});
