import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { until } from "../fixtures/api";
import { FIX, reports, TestAutopilot } from "../fixtures/autopilot";
import { TestDevice } from "../fixtures/device";
import { startGitHost } from "../fixtures/git-host";
import { addPerson, startInProcess } from "../fixtures/in-process-server";

const device = new TestDevice();
afterAll(() => device.stop());

const TOKEN = "a-token-of-no-known-shape";
const jsonAt = (path: string) => JSON.parse(readFileSync(path, "utf8")) as Record<string, unknown>;

test("deploy writes a config that fits its schema, and what is wrong has its exit code", async () => {
  const pilot = await TestAutopilot.create(device);
  const deploy = ["deploy", "--output-dir", ".", "--repo-url", "../the remote.git"];
  expect(await pilot.cli(deploy)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--force") });

  const flags = "--config-profile production --cli-order Open-Code,claude --branch night --force-reinit --init-env";
  const deployed = await pilot.cli([
    ...deploy,
    ...flags.split(" "),
    "--force",
    "--auto-disable-missing-clis",
    "--run-doctor",
  ]);

  expect(deployed).toMatchObject({ exitCode: 5, stdout: expect.stringContaining("`npm test` gives 50%") });
  const config = jsonAt(pilot.configPath);
  expect(config).toMatchObject({
    repo_url: pilot.remote,
    project_name: "the remote",
    branch: "night",
    loop_interval_seconds: 3600,
    require_code_changes: true,
    init_phase: { force_reinit: true },
    cli_tools: ["opencode", "claude"].map((name) => ({ name, enabled: false })),
  });
  const schema = z.fromJSONSchema(jsonAt(join(pilot.folder, "autopilot.schema.json")));
  const fits = (value: object) => schema.safeParse(value).success;
  expect([fits(config), fits({ ...config, brnch: "a" })]).toEqual([true, false]);
  expect(pilot.read("夜间 run/.env")).toBe("GITHUB_TOKEN=\n");
  expect(await pilot.git("branch")).toBe("* main");

  expect(await pilot.cli(["run", "--once"])).toMatchObject({ exitCode: 5 });
  expect(await pilot.cli(["run", "--once", "--token-env", "UNSET"])).toMatchObject({ exitCode: 3 });
  pilot.configure({ repo_url: undefined, repo_ulr: "a" });
  expect(await pilot.cli(["run"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/repo_ulr.*"repo_url"/),
  });
  const withToken = await pilot.cli([...deploy, "--force", "--repo-url", `https://${TOKEN}@localhost/a.git`]);
  expect(withToken).toMatchObject({ exitCode: 2, stderr: expect.not.stringContaining(TOKEN) });

  const quoted = await pilot.cli([...deploy, "--output-dir", "other", "--token"], { input: `"${TOKEN}"` });
  expect([quoted.exitCode, existsSync(join(pilot.folder, "other"))]).toEqual([3, false]);

  writeFileSync(join(device.bin, "claude"), "#!/bin/sh", { mode: 0o755 });
  await pilot.cli(["install-skill"]);
  expect(existsSync(join(device.userHome, ".claude/skills/autopilot/SKILL.md"))).toBe(true);
});

test("the token reaches the remote, and no agent, test, credential helper or file but .env", async () => {
  const pilot = await TestAutopilot.create(device);
  const host = await startGitHost(pilot.control, TOKEN);
  onTestFinished(() => host.stop());
  const url = `${host.url}/the%20remote.git`;
  await device.shell("git config --global credential.helper store");
  const looks = (name: string) =>
    `{ env; ps -Ao args; cat .git/config; git ls-remote ${url} || echo Locked out; } > "${pilot.control}/${name}" 2>&1`;
  const own = { repo_url: url, test_command: `${looks("by-tests")}; node --test`, init_phase: { enabled: false } };
  pilot.configure(own);
  expect(await pilot.cli(["run", "--once"], { env: { GITHUB_TOKEN: "a-wrong-token" } })).toMatchObject({ exitCode: 3 });

  await pilot.cli(["deploy", "--output-dir", ".", "--repo-url", url, "--force", "--token"], { input: `${TOKEN}\r\n` });
  pilot.configure({ ...own, cli_tools: [{ name: "first", command: pilot.agent }] });
  pilot.script(`${looks("by-agent")}; ${FIX}; ${reports("Fix sum")}`, `echo ${TOKEN} > leak.js; echo ${TOKEN}`);
  const env = { GITHUB_TOKEN: TOKEN, SSH_AUTH_SOCK: join(pilot.control, "no-agent") };
  expect(await pilot.cli(["run", "--once"], { env })).toMatchObject({ exitCode: 0 });
  expect(await pilot.cli(["run", "--once"])).toMatchObject({
    exitCode: 4,
    stdout: expect.stringContaining("a secret"),
  });

  expect(await pilot.commits()).toEqual(["the remote: Fix sum", "Start"]);
  for (const name of ["by-agent", "by-tests"])
    expect(pilot.read(name)).toMatch(/^(?![^]*^SSH_AUTH_SOCK=)[^]*Locked out/my);
  const { stdout } = await execa("grep", ["-rl", "--exclude=step-*", "--exclude=leak.js", TOKEN, device.root]);
  expect(stdout).toBe(join(pilot.folder, ".env"));
  expect(statSync(stdout).mode & 0o777).toBe(0o600);
});

test("a workspace sees the rounds, and steers the autopilot", async () => {
  const server = await startInProcess();
  onTestFinished(() => server.close());
  const owner = await addPerson(server, "Owner", "team", "owner");
  const deviceId = await device.pair(owner);
  const call = server.services.bus.device(deviceId);
  const pilot = await TestAutopilot.create(device, { report_min_pass_rate: 0 });
  pilot.script(`${FIX}; echo 'export default {};' > vitest.config.js; ${reports("Fix sum")}`);
  await pilot.cli(["pause"]);
  const { id } = JSON.parse(pilot.read("夜间 run/autopilot.state.json")) as { id: string };

  await expect(call("runAutopilotNow", { id })).rejects.toThrow("paused");
  expect(await call("resumeAutopilot", { id })).toMatchObject({ name: "sums", state: "stopped", remote: null });
  expect(await call("setAutopilotTask", { id, task: "A new task" })).toMatchObject({ task: "A new task" });
  const { runId = "" } = await call("runAutopilotNow", { id });
  await expect.poll(() => pilot.rounds).toMatchObject([{ status: "held" }]);
  const held = await call("pauseAutopilot", { id });
  expect(held.pause).toMatchObject({ cause: "held", runId });
  expect(JSON.stringify(held)).not.toContain(device.root);
  await expect(call("resumeAutopilot", { id, accept: id })).rejects.toThrow("That hold is over");
  await call("resumeAutopilot", { id, accept: held.pause?.id });

  await expect.poll(() => pilot.commits()).toEqual(["sums: Fix sum", "Start"]);
  expect(pilot.prompts).toEqual([expect.stringContaining("A new task")]);
  const { db } = server.services;
  await until(() => db.run.count({ where: { id: runId, endedAt: { not: null } } }));
  const children = () => db.run.findMany({ where: { parentId: runId, endedAt: { not: null } } });
  await expect.poll(async () => (await children()).map(({ kind }) => kind).sort()).toEqual(["check", "check", "job"]);
  const { attempts } = await owner.api.autopilots.round.query({ runId });
  expect(attempts).toMatchObject([{ hasDiff: true }]);
  const events = JSON.stringify(await owner.api.runs.events.query({ runId, afterSeq: 0 }));
  expect(events).toMatch(/"type":"diff".*"type":"round".*"status":"held"/);

  pilot.script("sleep 600");
  await pilot.cli(["run", "--detach"]);
  await owner.api.devices.unpair.mutate({ deviceId });
  await expect.poll(() => pilot.read("夜间 run/logs/PAUSED_REASON.txt")).toContain("unpaired");
});
