import { existsSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { allEvents, createOwner, finished, newThread, until } from "../fixtures/api";
import { CONNECTOR_CLI, isRunning, SCRIPTED_AGENT, TestDevice } from "../fixtures/device";
import { startInProcess } from "../fixtures/in-process-server";

let device, cwd;
beforeAll(async () => {
  device = new TestDevice();
  cwd = device.folder("my project");
  writeFileSync(join(device.bin, "agn"), `#!/bin/sh\nexec node "${CONNECTOR_CLI}" "$@"\n`, { mode: 0o755 });
  await device.cli("create", "scripted", "--type", "acp", "--command", SCRIPTED_AGENT);
});
afterAll(() => device.stop());

const here = (args, options) => device.attempt(args, { cwd, ...options });
const scripted = (prompt, ...flags) => here(["run", "--agent", "scripted", "--prompt", prompt, ...flags]);
const start = async (prompt, ...flags) => (await scripted(prompt, ...flags)).stdout;
const job = (id) => device.json("jobs", "get", id);
const ended = async (id) => (await device.attempt(["jobs", "logs", "-f", id])) && job(id);
const pidIn = (file) => until(() => existsSync(join(cwd, file)) && Number(readFileSync(join(cwd, file), "utf8")));

test("a job starts the daemon, returns its id at once, and works in the caller's folder unasked", async () => {
  const id = await start("wait go then write made.txt hello");
  expect(await job(id.slice(0, 8))).toMatchObject({ id, status: "running", exitCode: null, cwd });
  expect(await device.cli("jobs", "get", id, "--json")).not.toContain(device.root);
  writeFileSync(join(cwd, "go"), "");
  expect(await ended(id)).toMatchObject({
    status: "completed",
    stdout: "Wrote made.txt.",
    stderr: "",
    exitCode: 0,
    durationMs: expect.any(Number),
  });
  expect(readFileSync(join(cwd, "made.txt"), "utf8")).toBe("hello");
});

test("a write outside the folder and the temporary one is denied, with the reason", async () => {
  const outside = "/no-such-folder/file";
  const { stderr } = await scripted(`write ${outside} x then run echo x > ${outside}`, "--sync");
  expect(stderr.match(/Denied: .* may write only in/g)).toHaveLength(2);
  expect(existsSync("/no-such-folder")).toBe(false);
});

test("the prompt comes from stdin, arguments arrive intact, and --sync exits as the program did", async () => {
  const program = `sh -c 'cat; printf "[%s]" "$@" "$ONLY_HERE"; echo oops >&2; exit 7' sh`;
  await device.cli("env", "command", "--pass", "ONLY_HERE");
  const args = [
    "run",
    "--client",
    "Command",
    "--command",
    program,
    "--sync",
    "--json",
    "--",
    "--json",
    "a b",
    "$HOME;",
    "",
  ];
  const { stdout, exitCode } = await here(args, { input: "\uFEFFmy prompt", env: { ONLY_HERE: "forwarded" } });
  expect(exitCode).toBe(7);
  expect(JSON.parse(stdout)).toMatchObject({
    status: "failed",
    stdout: "my prompt[--json][a b][$HOME;][][forwarded]",
    stderr: "oops",
    exitCode: 7,
  });
});

test("a timeout and a cancellation leave no process, and a queued job can be cancelled too", async () => {
  expect((await scripted("hang", "--sync", "--timeout", "0.5")).exitCode).toBe(124);
  const running = await start("run echo $$ > pid; exec sleep 600");
  const queued = await start("write never.txt x");
  const pid = await pidIn("pid");
  expect((await device.json("jobs", "list")).slice(0, 2).map(({ status }) => status)).toEqual(["queued", "running"]);
  for (const id of [queued, running])
    expect(await device.json("jobs", "cancel", id)).toMatchObject({ status: "cancelled" });
  expect([await isRunning(pid), existsSync(join(cwd, "never.txt"))]).toEqual([false, false]);
});

test("when the daemon is killed, a running job is interrupted and a queued one runs later", async () => {
  const [running, queued] = [await start("hang"), await start("say survived")];
  await device.killDaemon();
  expect((await job(running)).failure.reason).toBe("interrupted");
  expect((await ended(queued)).stdout).toBe("survived");
});

test("a wait for a queued job ends when the daemon is stopped, and the job runs at the next start", async () => {
  await start("hang");
  const waiting = scripted("say later", "--sync");
  await expect.poll(async () => (await device.json("jobs", "list"))[0].status).toBe("queued");
  await device.cli("down");
  expect((await waiting).stderr).toContain("stays queued until");
  expect((await ended((await device.json("jobs", "list"))[0].id)).stdout).toBe("later");
});

test("on a quota the next agent continues with an account of the work, and the first cools down", async () => {
  await device.cli("create", "echo", "--type", "command", "--command", "cat", "--instructions", "Be brief.");
  const first = await ended(await start("write half.txt x then fail 429", "--fallback", "codex, echo"));
  expect(first.handovers.map(({ from, to, failure }) => [from, failure.reason, to])).toEqual([
    ["scripted", "quota", "codex"],
    ["codex", "agent_missing", "echo"],
  ]);
  expect(first.stdout).toMatch(
    /^Be brief\.\n\nwrite half\.txt x then fail 429\n\nAnother agent began[^]*half\.txt","result":"done"/,
  );

  const second = await ended(await start("write skipped.txt x", "--fallback", "echo"));
  expect(second.handovers[0].failure.message).toContain("Cooling down");
  expect(existsSync(join(cwd, "skipped.txt"))).toBe(false);
  expect((await ended(await start("say alone"))).stdout).toBe("alone");
  expect((await ended(await start("crash", "--fallback", "echo"))).handovers).toEqual([]);
});

test("an agent can start a job in its own folder, but can neither leave that folder nor configure", async () => {
  const output = async (command) => {
    await scripted(`run ${command} > out.txt 2>&1`, "--sync");
    return readFileSync(join(cwd, "out.txt"), "utf8");
  };
  expect(await output("agn run --agent scripted --prompt 'say nested' --sync")).toBe("nested\n");
  expect(await output(`agn run --agent scripted --prompt x --cwd ${device.folder("other")}`)).toContain(
    "must work within",
  );
  expect(await output("agn env acp --set A=1")).toContain("cannot change the connector");
});

test("the machine is kept awake while a job works, and no longer", async () => {
  writeFileSync(
    join(device.bin, process.platform === "darwin" ? "caffeinate" : "systemd-inhibit"),
    `#!/bin/sh\necho $$ > "${cwd}/awake"\nexec cat\n`,
    { mode: 0o755 },
  );
  const id = await start("hang");
  const pid = await pidIn("awake");
  expect(await isRunning(pid)).toBe(true);
  await device.cli("jobs", "cancel", id);
  await expect.poll(() => isRunning(pid)).toBe(false);
});

test("on a paired device a job is in its owner's history unless it is local, and an owed one is never cleaned up", async () => {
  const server = await startInProcess();
  const owner = await createOwner(server.url);
  await device.pair(owner);
  const local = await start("say private", "--local");
  const id = await start("say shared");
  await until(() => existsSync(device.journalPath(id, "done")));
  expect(await finished(owner, id)).toMatchObject({ kind: "job", output: "shared", agent: { name: "scripted" } });
  expect((await owner.api.runs.list.query({ workspace: "acme" })).items.map((run) => run.id)).toEqual([id]);

  const own = await start("wait resumed then say unaffected");
  await until(() => owner.api.runs.get.query({ runId: own }).catch(() => false));
  await owner.api.workspaces.setPaused.mutate({ workspace: "acme", paused: true });
  expect(await owner.api.runs.get.query({ runId: own })).toMatchObject({ cancelRequested: false });
  await device.cli("up");
  writeFileSync(join(cwd, "resumed"), "");
  expect((await finished(owner, own)).output).toBe("unaffected");
  await owner.api.workspaces.setPaused.mutate({ workspace: "acme", paused: false });

  await device.cli("connect", "scripted");
  const runId = await (
    await newThread(owner)
  ).post("@scripted run agn run --agent scripted --prompt 'write child.txt x' --sync");
  for (const decision of ["allow", "deny"]) {
    const approval = await until(async () => (await owner.api.approvals.list.query({ workspace: "acme" })).items[0]);
    await owner.api.approvals.decide.mutate({ approvalId: approval.id, decision });
  }
  await finished(owner, runId);
  const asked = (await allEvents(owner, runId)).flatMap((event) => (event.type === "approval" ? event.call.kind : []));
  expect(asked, "a job that a workspace's run starts has that run's policy").toEqual(["execute", "edit"]);

  await server.close();
  const owed = (await ended(await start("say offline"))).id;
  utimesSync(device.journalPath(local, "done"), 0, 0);
  expect(await device.json("jobs", "cleanup")).toEqual({ removed: 1 });
  await device.cli("jobs", "cleanup", "--max-age", "0");
  expect((await device.json("jobs", "list")).map((left) => left.id)).toContain(owed);
  expect((await device.attempt(["jobs", "get", id])).stderr).toContain("There is no job");
});
