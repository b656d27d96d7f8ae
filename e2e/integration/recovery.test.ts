import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { listProcesses } from "../../connector/drivers/process-table";
import { assignedRuns } from "../../server/features/runs/dispatch";
import { sweepRuns } from "../../server/features/runs/sweep";
import { allEvents, createOwner, finished, newThread, textOf, until } from "../fixtures/api";
import { isRunning, TestDevice } from "../fixtures/device";
import { startInProcess } from "../fixtures/in-process-server";

const workspace = "acme";
let server, owner, api, device, cwd;
beforeAll(async () => {
  server = await startInProcess();
  owner = await createOwner(server.url);
  ({ api } = owner);
  device = await TestDevice.withScriptedAgent(owner);
  cwd = device.folder("scripted");
});
afterAll(async () => {
  await device.stop();
  await server.close();
});

const status = async (runId) => (await api.runs.get.query({ runId })).status;
const approvalOf = (runId) =>
  until(async () => (await api.approvals.list.query({ workspace })).items.find((item) => item.runId === runId));

async function hangingRun() {
  const runId = await (await newThread(owner)).post("@scripted count 20 then hang");
  await until(async () => textOf(await allEvents(owner, runId)).endsWith("20 "));
  return runId;
}

async function whileFrozen(work) {
  const pid = await device.daemonPid();
  process.kill(pid, "SIGSTOP");
  try {
    await server.services.db.device.updateMany({ data: { lastSeenAt: new Date(Date.now() - 61_000) } });
    await sweepRuns(server.services);
    await work();
  } finally {
    process.kill(pid, "SIGCONT");
  }
}

test("after the daemon is killed its run fails as interrupted, its processes go, and the queue moves", async () => {
  const thread = await newThread(owner);
  const runId = await thread.post("@scripted run echo $$ >> pids; exec sleep 600");
  const queued = await thread.post("@scripted say next");
  await api.approvals.decide.mutate({ approvalId: (await approvalOf(runId)).id, decision: "allow" });
  const pid = await until(async () => Number((await device.shell("cat pids", { cwd })).stdout));
  await device.killDaemon();
  await device.cli("up");
  expect((await finished(owner, runId)).failure.reason).toBe("interrupted");
  expect(await isRunning(pid)).toBe(false);
  expect((await finished(owner, queued)).output).toBe("next");
  expect(readFileSync(join(cwd, "pids"), "utf8")).toBe(`${pid}\n`);
});

test.each([
  [
    "its tail torn",
    (path) => writeFileSync(path, readFileSync(path, "utf8").split("\n").slice(0, 6).join("\n").slice(0, -9)),
  ],
  ["nothing in it", (path) => writeFileSync(path, "")],
  ["gone", (path) => rmSync(path)],
])("a journal with %s closes the run after what the server has, with a marked gap", async (_name, damage) => {
  const runId = await hangingRun();
  const before = await allEvents(owner, runId);
  await device.killDaemon();
  damage(device.journalPath(runId, "open"));
  await device.cli("up");
  expect((await finished(owner, runId)).failure.reason).toBe("interrupted");
  expect(await allEvents(owner, runId)).toMatchObject([
    ...before,
    { type: "notice", text: expect.stringContaining("lost part") },
    { type: "end" },
  ]);
});

test("a silent device's run is lost, and an answer given meanwhile is delivered when it is back", async () => {
  const runId = await (await newThread(owner)).post("@scripted write late.txt yes");
  const approval = await approvalOf(runId);
  await whileFrozen(async () => {
    expect(await status(runId)).toBe("lost");
    await api.approvals.decide.mutate({ approvalId: approval.id, decision: "allow" });
  });
  expect((await finished(owner, runId)).status).toBe("completed");
  expect(existsSync(join(cwd, "late.txt"))).toBe(true);
});

test("an approval that arrives just as its lost run is found again still waits for its answer", async () => {
  const { db } = server.services;
  const runId = await hangingRun();
  const { deviceId, workspaceId } = await db.run.findUniqueOrThrow({ where: { id: runId } });
  await whileFrozen(async () => {
    let reconciled;
    await db.$transaction(async (tx) => {
      await tx.run.update({ where: { id: runId }, data: { status: "waiting" } });
      await tx.ask.create({ data: { id: runId, runId, kind: "approval", event: "{}" } });
      reconciled = assignedRuns({ ...server.services, actor: { type: "device", deviceId, workspaceId } }, []);
      // The embedded database runs one transaction at a time, so only on Postgres does the other begin.
      const blocked = () => tx.$queryRaw`SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))`;
      await until(async () => server.database.kind === "embedded" || (await blocked()).length > 0);
    });
    await reconciled;
    expect((await db.run.findUniqueOrThrow({ where: { id: runId } })).status).toBe("waiting");
    await db.ask.delete({ where: { id: runId } });
    await api.runs.cancel.mutate({ runId });
  });
  await until(() => existsSync(device.journalPath(runId, "done")));
});

test("a lost run can be cancelled, and late events do not reopen it", async () => {
  const runId = await hangingRun();
  await whileFrozen(() => api.runs.cancel.mutate({ runId }));
  const events = await allEvents(owner, runId);
  expect(events.at(-1)).toMatchObject({ type: "end", status: "cancelled" });
  await until(() => existsSync(device.journalPath(runId, "done")));
  expect(await allEvents(owner, runId)).toEqual(events);
});

test("a run that nobody starts in 24 hours times out", async () => {
  await device.cli("down");
  const runId = await (await newThread(owner)).post("@scripted say late");
  await sweepRuns(server.services);
  expect(await status(runId)).toBe("queued");
  await server.services.db.run.update({
    where: { id: runId },
    data: { createdAt: new Date(Date.now() - 24.1 * 3_600_000) },
  });
  await sweepRuns(server.services);
  expect(await status(runId)).toBe("timed_out");
});

test("fifty turns of a conversation use one process, and leave neither it nor their runs in the daemon", async () => {
  await device.cli("down");
  await device.attempt(["up"], { env: { NODE_OPTIONS: "--heapsnapshot-signal=SIGUSR2" } });
  const pid = await device.daemonPid();
  const agents = async () =>
    (await listProcesses(`HOME=${device.userHome}`)).filter((it) => it.marked && it.pid !== pid);
  const thread = await newThread(owner);
  await thread.ask("@scripted turns");
  const first = await agents();
  const runIds = [];
  while (runIds.length < 49) runIds.push(await thread.post("@scripted turns"));
  expect((await finished(owner, runIds.at(-1))).output).toBe("Turns: 50");
  expect([first.length, await agents()]).toEqual([1, first]);

  process.kill(pid, "SIGUSR2");
  const file = await until(() => readdirSync(device.connectorHome).find((name) => name.endsWith(".heapsnapshot")));
  // The daemon answers only once it has written all of it.
  await device.cli("down");
  expect(await agents()).toEqual([]);
  const { snapshot, nodes, strings } = JSON.parse(readFileSync(join(device.connectorHome, file), "utf8"));
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const alive = (name) =>
    nodes.filter(
      (type, at) => at % fields.length === 0 && types[0][type] === "object" && strings[nodes[at + 1]] === name,
    );
  expect(alive("Runner")).toHaveLength(1);
  // The warm agent may still refer to its first and latest turns.
  for (const name of ["Run", "Recorder", "Journal"]) expect(alive(name).length, name).toBeLessThanOrEqual(2);
});

test("two starts at once leave one daemon, and a stale socket misleads neither up nor down", async () => {
  await device.cli("up");
  await device.killDaemon();
  expect(await device.cli("down")).toContain("not running");
  const [first, second] = await Promise.all([device.json("up"), device.json("up")]);
  expect(first.pid).toBe(second.pid);
});

test("a server on the wrong data does not cost the device its pairing, nor its jobs their slots", async () => {
  const thread = await newThread(owner);
  const running = await thread.post("@scripted wait outage");
  const queued = await thread.post("@scripted say back");
  await expect.poll(async () => (await api.runs.get.query({ runId: queued })).queueReason).toContain("earlier turn");
  const env = { PORT: new URL(server.url).port, MUSTER_DATA_DIR: server.services.config.dataDir };
  await server.close();
  server = await startInProcess({ PORT: env.PORT });
  await expect.poll(() => device.cli("device", "status")).toContain("does not know this device");
  writeFileSync(join(cwd, "outage"), "");
  expect(
    await device.cli("run", "--agent", "scripted", "--prompt", "say local", "--cwd", cwd, "--local", "--sync"),
  ).toBe("local");

  await server.close();
  server = await startInProcess(env);
  await device.cli("up");
  expect([(await finished(owner, running)).status, (await finished(owner, queued)).output]).toEqual([
    "completed",
    "back",
  ]);
});
