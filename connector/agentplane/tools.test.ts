import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import * as z from "zod";
import { initialise, STAND_IN, TASK } from "../../e2e/fixtures/agentplane";
import { isRunning } from "../../e2e/fixtures/device";
import manifest from "../openclaw.plugin.json";
import { AGENTPLANE_TOOL_NAMES } from "../protocol";
import { execute } from "./execute";
import { guidanceOf, planeFor } from "./plane";
import { rootFor } from "./roots";
import { AgentPlaneSettings } from "./settings";
import { commandFor } from "./tools";

const base = realpathSync(mkdtempSync(join(tmpdir(), "agentplane-")));
const [shop, other] = ["shop", "shop-2"].map((name) => initialise(join(base, name)));
const [plain, worktree, forged] = ["plain", "worktree", "forged"].map((name) => join(base, name));
for (const folder of [plain, forged, join(shop, "src")]) mkdirSync(folder);
symlinkSync(other, join(shop, "link"));
const git = (...args) =>
  execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], { cwd: shop, stdio: "ignore" });
git("init");
git("add", ".agentplane");
git("commit", "-m", "Start");
git("worktree", "add", worktree);
writeFileSync(join(initialise(forged), ".git"), readFileSync(join(worktree, ".git")));

async function use(name, input, settings = {}, signal = undefined) {
  const plane = planeFor({ agentplaneBin: STAND_IN, ...settings }, shop);
  return execute(plane, commandFor(plane, name, input), { PATH: `.:${dirname(process.execPath)}` }, signal);
}

test("advises where .agentplane exists, unless told otherwise", () => {
  const folders = [shop, join(shop, "src"), worktree, plain];
  expect(folders.map((folder) => planeFor({}, folder).mutationMode)).toEqual(["advise", "advise", "advise", "off"]);
  expect(planeFor({}, shop)).toMatchObject({ agentplaneBin: "agentplane", commandTimeoutMs: 120_000 });
  expect(guidanceOf(planeFor({}, shop))).toMatch(/create it[^]*next action[^]*Resume[^]*instead of committing/);
  expect(guidanceOf(planeFor({ mutationMode: "off" }, shop))).toBeUndefined();
  expect(guidanceOf(planeFor({ mutationMode: "enforce", injectPromptGuidance: false }, shop))).toBeUndefined();
});

test("each tool runs its command", async () => {
  const results = await Promise.all(AGENTPLANE_TOOL_NAMES.map((name) => use(name, { taskId: ` ${TASK}\n` })));
  expect(results.map(({ command, exitCode }) => [command, exitCode])).toEqual([
    ["agentplane doctor", 0],
    [`agentplane task brief ${TASK} --json`, 0],
    [`agentplane task next-action ${TASK} --json`, 0],
    [`agentplane work resume ${TASK}`, 0],
  ]);
  expect(JSON.parse(results[1].stdout).task.title).toBe("Mend the gate");
  expect(await use("agentplane_task_brief", { taskId: "1" })).toMatchObject({
    exitCode: 4,
    stderr: "error: no task 1",
  });
});

test.each(["--help", " -h", "1; touch x", "../1", "", undefined])("%j is no task id", async (taskId) => {
  await expect(use("agentplane_work_resume", { taskId })).rejects.toThrow("taskId");
});

test("roots fail closed", () => {
  const root = (settings, asked, folder = shop) => rootFor(planeFor(settings, folder), asked);
  expect(root({}, "src")).toBe(shop);
  expect(root({}, undefined, join(shop, "src"))).toBe(shop);
  expect(root({ defaultRoot: other })).toBe(other);
  expect(root({ allowedRoots: [base] }, "link")).toBe(other);
  expect(root({ allowedRoots: [shop], defaultRoot: shop }, undefined, worktree)).toBe(worktree);
  for (const refused of [
    [{}, other],
    [{}, "../shop-2"],
    [{}, "link"],
    [{}, "missing"],
    [{ allowedRoots: [] }],
    [{ allowedRoots: [".", join(base, "missing")] }],
    [{ allowedRoots: [shop], defaultRoot: other }],
    [{ allowedRoots: [join(shop, "src")] }, "src"],
    [{ allowedRoots: [shop] }, undefined, forged],
  ]) {
    expect(() => root(...refused), JSON.stringify(refused)).toThrow("allowed roots");
  }
  expect(() => root({}, undefined, plain)).toThrow("agentplane init");
});

test("a missing program is named, and none is taken from the repository", async () => {
  symlinkSync(STAND_IN, join(shop, "planted"));
  for (const agentplaneBin of ["planted", "./planted", join(base, "missing")]) {
    await expect(use("agentplane_doctor", {}, { agentplaneBin })).rejects.toThrow(`(${agentplaneBin}) was not found`);
  }
});

test("a command ends at the timeout, or with all that it started when it is cancelled", async () => {
  const agentplaneBin = join(base, "slow");
  writeFileSync(agentplaneBin, '#!/bin/sh\n/bin/sleep 600 &\necho $! > "$0.pid"\nwait\n', { mode: 0o755 });
  const cancel = new AbortController();
  const slow = use("agentplane_doctor", {}, { agentplaneBin }, cancel.signal).catch(String);
  const pid = () => Number(readFileSync(`${agentplaneBin}.pid`, "utf8"));
  await expect.poll(pid).toBeGreaterThan(0);
  cancel.abort();
  expect(await slow).toContain("was cancelled");
  expect(await isRunning(pid())).toBe(false);
  await expect(use("agentplane_doctor", {}, { agentplaneBin, commandTimeoutMs: 50 })).rejects.toThrow("over 50 ms");
});

test("OpenClaw's manifest has the same settings and tools", () => {
  const { $schema, ...schema } = z.toJSONSchema(AgentPlaneSettings);
  expect(manifest).toMatchObject({ configSchema: schema, contracts: { tools: AGENTPLANE_TOOL_NAMES } });
});
