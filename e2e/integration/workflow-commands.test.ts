import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { TestDevice } from "../fixtures/device";

const device = new TestDevice();
afterAll(() => device.stop());
const inHome = (path) => join(device.userHome, path);

test("setup says what it changes, fails on what is missing, and is safe to repeat", async () => {
  const setUp = async (...flags) => {
    const { stdout, exitCode } = await device.attempt(["workflows", "setup", "--json", ...flags], {
      cwd: device.userHome,
    });
    return [exitCode, JSON.parse(stdout).items.map(({ item, ok, changed }) => `${item}: ${ok ? changed : "failed"}`)];
  };
  expect(await setUp("--dry-run")).toEqual([
    1,
    ["Daemon: true", "Import: true", "Default agent: failed", "Model: failed"],
  ]);
  expect(existsSync(inHome("node_modules"))).toBe(false);

  for (const name of ["claude", "codex"]) writeFileSync(join(device.bin, name), "#!/bin/sh\n", { mode: 0o755 });
  writeFileSync(join(device.folder("home/.agents/skills/dispatch"), "SKILL.md"), "Mine");
  const skills = (...changed) => changed.map((value, i) => `Skill for ${i < 2 ? "Claude Code" : "Codex"}: ${value}`);
  const checks = ["Default agent: false", "Model: false"];
  expect(await setUp()).toEqual([0, ["Daemon: true", "Import: true", ...skills(true, true, true, false), ...checks]]);
  expect(await setUp()).toEqual([
    0,
    ["Daemon: false", "Import: false", ...skills(false, false, false, false), ...checks],
  ]);
  expect(realpathSync(inHome(".claude/skills/workflows/references/safety.md"))).toContain("connector/skills");
  expect(readFileSync(inHome(".agents/skills/dispatch/SKILL.md"), "utf8")).toBe("Mine");

  const cwd = device.folder("home/scripts");
  writeFileSync(join(cwd, "a.mjs"), 'import { workflow } from "@muster/connector"; console.log(typeof workflow);');
  expect((await device.shell("node a.mjs", { cwd })).stdout).toBe("function");
});

test("skills are found in a repository's branch and installed, without harm to one's own", async () => {
  const cwd = device.folder("repository");
  const skill = (folder, name) => {
    mkdirSync(join(cwd, folder), { recursive: true });
    writeFileSync(
      join(cwd, folder, "SKILL.md"),
      `\uFEFF---\r\nname: ${name}\r\ndescription: >\r\n  Sorts the\r\n  Inbox.\r\n---\r\n`,
    );
  };
  skill("skills/sorter", "sorter");
  skill("skills/odd", "../odd");
  symlinkSync(inHome("scripts/a.mjs"), join(cwd, "skills/sorter/link"));
  const commit = "git -c user.name=T -c user.email=t@example.com commit -qm";
  await device.shell(
    `git init -qb main && ${commit} a --allow-empty && git checkout -qb next && git add . && ${commit} b && git checkout -q main`,
    { cwd },
  );

  const missing = await device.attempt(["workflows", "source", cwd, "--branch", "nope"]);
  expect([missing.exitCode, missing.stderr]).toEqual([1, expect.stringContaining("could not be fetched")]);
  await device.cli("workflows", "source", cwd, "--branch", "next");
  expect(await device.json("workflows", "search", "INBOX")).toEqual([
    { name: "sorter", description: "Sorts the Inbox.", source: "repository" },
  ]);
  expect((await device.json("workflows", "list", "--branch", "main")).map(({ name }) => name)).toEqual([
    ...["autopilot", "batch-analyze", "dispatch", "monitor-and-act", "research-pipeline", "workflows"],
  ]);

  const install = async (...args) =>
    (await device.json("workflows", "install", ...args)).installed.map(({ changed }) => changed);
  expect(await install("Sorter")).toEqual([true, true]);
  expect(lstatSync(inHome(".claude/skills/sorter/link")).isFile()).toBe(true);
  writeFileSync(inHome(".agents/skills/sorter/SKILL.md"), "Edited");
  await expect(install("sorter")).rejects.toThrow("--force");
  expect(await install("sorter", "--force")).toEqual([false, true]);
  await install("batch-analyze");
  expect(readFileSync(inHome(".claude/skills/batch-analyze/scripts/batch-analyze.mjs"), "utf8").trimEnd()).toBe(
    await device.cli("workflows", "examples", "batch-analyze"),
  );
});
