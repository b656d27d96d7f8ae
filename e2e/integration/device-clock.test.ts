import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { afterAll, beforeAll, expect, test } from "vitest";
import { sweepRuns } from "../../server/features/runs/sweep";
import { FaultyProxy } from "../faults/proxy";
import { allEvents, createOwner, finished, newThread, textOf, until } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import { startInProcess } from "../fixtures/in-process-server";

const HOUR = 3_600_000;
const YEAR = 365 * 24 * HOUR;
const workspace = "acme";
/** Moves the connector's calendar and leaves its timers alone, as setting a clock or sleeping does. */
const CLOCK = `const { readFileSync } = require("node:fs");
  const now = ((real) => () => real() + Number(readFileSync(__dirname + "/offset", "utf8")))(Date.now);
  globalThis.Date = new Proxy(Date, { construct: (Real, args) => new Real(...(args.length ? args : [now()])) });
  Date.now = now;`;

let server, owner, api, link, device, cwd;
const setClock = (offsetMs) => writeFileAtomic.sync(join(device.root, "offset"), String(offsetMs), { fsync: false });
const approvalOf = (runId) =>
  until(async () => (await api.approvals.list.query({ workspace })).items.find((item) => item.runId === runId));

beforeAll(async () => {
  server = await startInProcess();
  owner = await createOwner(server.url);
  ({ api } = owner);
  link = await FaultyProxy.to(Number(new URL(server.url).port));
  device = new TestDevice();
  writeFileSync(join(device.root, "clock.cjs"), CLOCK);
  device.env.NODE_OPTIONS = `--require "${join(device.root, "clock.cjs")}"`;
  setClock(10 * YEAR);
  await device.pair({ ...owner, url: `http://127.0.0.1:${link.port}` });
  cwd = await device.addScriptedAgent("scripted");
});
afterAll(async () => {
  await device.stop();
  link.close();
  await server.close();
});

test("a clock that is years ahead, and then set back in mid-run, changes no order, deadline or time", async () => {
  const since = Date.now();
  const runId = await (await newThread(owner)).post("@scripted count 3 then write clock.txt yes");
  const approval = await approvalOf(runId);
  await sweepRuns(server.services);
  setClock(-10 * YEAR);
  await api.approvals.decide.mutate({ approvalId: approval.id, decision: "allow" });

  const run = await finished(owner, runId);
  expect(run.output).toBe("1 2 3 \n\nWrote clock.txt.");
  const times = [since, ...[run.createdAt, run.startedAt, run.endedAt].map(Date.parse), Date.now()];
  expect(times).toEqual(times.toSorted());
  const events = await allEvents(owner, runId);
  expect(events[0].at - events.at(-1).at).toBeGreaterThan(19 * YEAR);
});

test("a job that ran offline in 1970 arrives once the clock is set", async () => {
  const since = Date.now();
  let comeOnline;
  link.holdDuring(new Promise((resolve) => (comeOnline = resolve)));
  link.cut();
  setClock(HOUR - since);
  await device.cli("run", "--agent", "scripted", "--prompt", "say early", "--cwd", cwd, "--sync");
  setClock(0);
  comeOnline();
  const job = await until(async () => (await api.runs.list.query({ workspace, kind: "job" })).items[0]);
  expect((await finished(owner, job.id)).output).toBe("early");
  expect(Date.parse(job.createdAt)).toBeGreaterThanOrEqual(since);
});

test("a laptop that sleeps through the night finds its dead connection, and does all that waited, once", async () => {
  const thread = await newThread(owner);
  const runId = await thread.post("@scripted say evening then wait morning then write night.txt yes");
  await until(async () => textOf(await allEvents(owner, runId)) === "evening");

  const pid = await device.daemonPid();
  process.kill(pid, "SIGSTOP");
  let queued;
  try {
    link.halfOpen("server", HOUR);
    setClock(9 * HOUR);
    await until(async () => !(await api.devices.list.query({ workspace })).items[0].online);
    await server.services.db.device.updateMany({ data: { lastSeenAt: new Date(Date.now() - 9 * HOUR) } });
    await sweepRuns(server.services);
    expect((await api.runs.get.query({ runId })).status).toBe("lost");
    queued = await thread.post("@scripted turns");
    writeFileSync(join(cwd, "morning"), "");
  } finally {
    process.kill(pid, "SIGCONT");
  }

  await api.approvals.decide.mutate({ approvalId: (await approvalOf(runId)).id, decision: "allow" });
  expect((await finished(owner, runId)).status).toBe("completed");
  expect(existsSync(join(cwd, "night.txt"))).toBe(true);
  expect((await finished(owner, queued)).output).toBe("Turns: 2");
});
