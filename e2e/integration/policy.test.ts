import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { rulingsIn } from "../../connector/protocol";
import { allEvents, createOwner, newThread } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import { startInProcess } from "../fixtures/in-process-server";

let server, owner, device, cwd;
beforeAll(async () => {
  server = await startInProcess();
  owner = await createOwner(server.url);
  device = await TestDevice.withScriptedAgent(owner);
  cwd = device.folder("scripted");
});
afterAll(async () => {
  await device.stop();
  await server.close();
});

const job = (prompt, ...flags) => device.attempt(["run", "--local", "-a", "scripted", "-p", prompt, ...flags], { cwd });

test("one conversation follows the policy from turn to turn, and each ruling is on record", async () => {
  const thread = await newThread(owner);
  const rulings = async (text) => rulingsIn(await allEvents(owner, (await thread.ask(`@scripted ${text}`)).id));
  expect(await rulings("run ls -la")).toMatchObject([{ action: "allow", preset: "ask", reason: "It only reads." }]);

  await device.cli("policy", "set", "--owner", " Edits");
  await device.cli("policy", "deny", "write", "*.sql");
  expect(await rulings("write a.txt x then write a.sql x")).toMatchObject([
    { action: "allow", preset: "edits" },
    { action: "deny", reason: 'It falls under the rule "deny write *.sql".' },
  ]);

  await owner.api.policy.setForWorkspace.mutate({ workspace: "acme", policy: { owner: "read-only" } });
  expect(await rulings("write b.txt x")).toMatchObject([{ action: "deny", preset: "read-only" }]);
  expect(["a.txt", "a.sql", "b.txt"].filter((file) => existsSync(join(cwd, file)))).toEqual(["a.txt"]);
  expect((await thread.ask("@scripted turns")).output).toBe("Turns: 4");
});

test("the commands show, explain and remove what is set, and name what is wrong", async () => {
  const verdicts = await device.json("policy", "explain", "echo > a.sql", "--cwd", cwd);
  expect(verdicts.at(-1)).toMatchObject({ preset: "auto", action: "deny" });
  expect(await device.json("policy", "remove", "write", "*.sql")).toEqual({ owner: "edits", rules: [] });
  expect(await device.attempt(["policy", "ask", "tool", "shell"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("must be one of read, edit"),
  });
  expect((await device.attempt(["policy", "set", "--owner", "auto"], { env: { MUSTER_RUN: "x" } })).exitCode).toBe(1);
});

test("a job takes the device's preset or its own, and is denied what nobody can be asked about", async () => {
  expect((await job("run touch made", "--sync")).stderr).toMatch(/Denied: touch made.* Nobody can be asked/);
  expect(existsSync(join(cwd, "made"))).toBe(false);
  await job("run touch made", "--sync", "--policy", "auto");
  expect(existsSync(join(cwd, "made"))).toBe(true);
});

test("read-only jobs overlap in one folder", async () => {
  const waiting = await job("wait go", "--policy", "read-only");
  expect((await job("say Beside it", "--policy", "read-only", "--sync")).stdout).toBe("Beside it");
  expect(await device.json("jobs", "get", waiting.stdout)).toMatchObject({ status: "running" });
  await device.cli("jobs", "cancel", waiting.stdout);
});

test("an agent that would act unasked refuses to run", async () => {
  const attempt = async (...args) =>
    JSON.parse((await device.attempt(["run", "-p", "Go", "--sync", "--json", ...args], { cwd })).stdout).failure;
  expect(await attempt("-c", "command", "--command", "touch ran")).toMatchObject({ reason: "policy" });

  writeFileSync(join(device.bin, "codex"), "#!/bin/sh\ntouch ran\n", { mode: 0o755 });
  mkdirSync(join(device.userHome, ".codex/rules"), { recursive: true });
  writeFileSync(join(device.userHome, ".codex/rules/default.rules"), 'prefix_rule(pattern=["rm"], decision="allow")\n');
  expect(await attempt("-c", "codex", "--policy", "read-only")).toMatchObject({
    reason: "policy",
    message: expect.stringContaining("default.rules lets Codex act without asking"),
  });
  expect(existsSync(join(cwd, "ran"))).toBe(false);
});
