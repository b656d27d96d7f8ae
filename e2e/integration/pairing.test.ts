import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { io } from "socket.io-client";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { apiClient, createOwner, finished, newThread, until } from "../fixtures/api";
import { isRunning, TestDevice } from "../fixtures/device";
import { startInProcess } from "../fixtures/in-process-server";

let server, owner, device;
beforeAll(async () => {
  server = await startInProcess();
  owner = await createOwner(server.url);
});
afterAll(() => server.close());
beforeEach(() => void (device = new TestDevice()));
afterEach(() => device.stop());

const workspace = "acme";
const newCode = async () => (await owner.api.devices.createPairingCode.mutate({ workspace })).code;
const devices = async () => (await owner.api.devices.list.query({ workspace })).items;

test("pairing says whom the device will answer to, asks, and offers the repository", async () => {
  const cwd = device.folder("my app");
  await device.shell("git init -q && git remote add origin https://me:secret@example.com/acme/app.git", { cwd });
  const typed = (await newCode()).toLowerCase().replace("-", "");
  const connect = (input) =>
    device.attempt(["node", "connect", typed], { cwd, input, env: { MUSTER_URL: `${server.url}/` } });

  const declined = await connect("n\n");
  expect(declined.stdout).toMatch(/workspace Acme.*\nOwner <owner@example.com>/);
  expect(declined.exitCode).toBe(1);
  expect((await connect("")).stderr).toContain("--yes");
  expect(await devices()).toEqual([]);

  expect((await connect("Y\r\n\n")).stdout).toContain("running and connected");
  expect(await devices()).toMatchObject([
    { online: true, projects: [{ name: "my app", remote: "example.com/acme/app" }] },
  ]);
  expect(statSync(join(device.connectorHome, "credentials.json")).mode & 0o777).toBe(0o600);
  expect((await connect("y\n")).stderr).toContain("wrong, used or older than 10 minutes");

  await device.cli("device", "disconnect", "--yes");
  expect(await devices()).toEqual([]);
  expect(await device.cli("device", "status")).toContain("Not paired");
});

test("plain HTTP to another machine is refused before anything is sent", async () => {
  const { stderr, exitCode } = await device.attempt([
    "device",
    "connect",
    "AAAA-AAAA",
    "--server",
    "http://muster.invalid",
    "-y",
  ]);
  expect([stderr, exitCode]).toEqual([expect.stringContaining("--allow-http"), 2]);
});

test("a connector that is too old is told how to update", async () => {
  const socket = io(`${server.url}/device`, { transports: ["websocket"], auth: { credential: "", protocol: 0 } });
  const [refusal] = await once(socket, "connect_error");
  socket.close();
  expect(refusal.data).toEqual({
    reason: "version",
    message: expect.stringMatching(/too old.*agent-connector update/),
  });
});

test("unpairing ends the device's runs and processes, and the connector says so", async () => {
  const deviceId = await device.pair(owner);
  const cwd = await device.addScriptedAgent("scripted");
  const thread = await newThread(owner);
  const running = await thread.post("@scripted run echo $$ > pid; exec sleep 600");
  const queued = await thread.post("@scripted say never");
  const approval = await until(async () => (await owner.api.approvals.list.query({ workspace })).items[0]);
  await owner.api.approvals.decide.mutate({ approvalId: approval.id, decision: "allow" });
  const pid = await until(async () => Number((await device.shell("cat pid", { cwd })).stdout));

  await owner.api.devices.unpair.mutate({ deviceId });
  for (const runId of [running, queued]) expect((await finished(owner, runId)).failure.reason).toBe("unpaired");
  await expect.poll(() => isRunning(pid)).toBe(false);
  await expect.poll(() => device.cli("device", "status")).toContain("unpaired");
  expect(await device.cli("logs")).toContain("was unpaired from the workspace. No longer trying to connect.");
  expect(readFileSync(join(device.connectorHome, "credentials.json"), "utf8")).not.toContain("msd_");
  expect((await owner.api.agents.list.query({ workspace })).items).toEqual([]);
});

test("an agent that is removed in the browser stops and loses its grants, and what its owner set up stays", async () => {
  await device.pair(owner);
  await device.addScriptedAgent("scripted");
  const thread = await newThread(owner);
  const writing = await thread.post("@scripted write a/1 x");
  const { id: approvalId } = await until(async () => (await owner.api.approvals.list.query({ workspace })).items[0]);
  await owner.api.approvals.decide.mutate({ approvalId, decision: "allow", remember: "project" });
  await finished(owner, writing);
  expect(await device.json("grants", "list")).toHaveLength(1);
  const running = await thread.post("@scripted wait never");
  await until(async () => (await owner.api.runs.get.query({ runId: running })).status === "running");
  const [{ id: agentId }] = (await owner.api.agents.list.query({ workspace })).items;

  await owner.api.agents.remove.mutate({ agentId });
  expect((await finished(owner, running)).status).toBe("cancelled");
  expect((await owner.api.agents.list.query({ workspace })).items).toEqual([]);
  expect(await device.json("grants", "list")).toEqual([]);
  expect(await device.cli("connect", "scripted")).toContain("@scripted");
});

test("a removed agent stays on the device for a folder that its owner chose, and goes if it has nothing", async () => {
  await device.pair(owner);
  await device.cli("create", "docs", "--type", "claude", "--cwd", device.folder("docs"));
  await device.cli("create", "plain", "--type", "claude");
  for (const name of ["docs", "plain"]) await device.cli("connect", name);
  const { items } = await owner.api.agents.list.query({ workspace });
  for (const { id: agentId } of items.filter(({ name }) => ["docs", "plain"].includes(name))) {
    await owner.api.agents.remove.mutate({ agentId });
  }
  expect((await device.json("status")).agents).toMatchObject([{ name: "docs", mentions: [] }]);
});

test("a code pairs one device when several race, lasts 10 minutes, and cannot be guessed at leisure", async () => {
  const { devices: anonymous } = apiClient(server.url);
  const code = await newCode();
  expect(code).toMatch(/^[^\W_01258BILOQSUVZa-z]{4}-[^\W_01258BILOQSUVZa-z]{4}$/);
  const attempts = await Promise.allSettled([1, 2, 3].map(() => anonymous.pair.mutate({ code, name: "racer" })));
  expect(attempts.filter(({ status }) => status === "fulfilled")).toHaveLength(1);

  const offer = await owner.api.devices.createPairingCode.mutate({ workspace });
  expect(offer.loopbackOnly).toBe(true);
  expect((Date.parse(offer.expiresAt) - Date.now()) / 60_000).toBeCloseTo(10, 0);
  await server.services.db.pairingCode.updateMany({ data: { expiresAt: new Date(Date.now() - 1) } });
  await expect(anonymous.pair.mutate({ code: offer.code, name: "late" })).rejects.toThrow("older than 10 minutes");

  for (let guess = 0; guess < 10; guess++)
    await anonymous.previewPairing.mutate({ code: "AAAA-AAAA" }).catch(() => undefined);
  await expect(anonymous.pair.mutate({ code: await newCode(), name: "x" })).rejects.toThrow("Too many failed attempts");
});
