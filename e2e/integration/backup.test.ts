import { randomBytes } from "node:crypto";
import { existsSync, mkdtempSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { upkeep } from "../../server/housekeeping";
import { allEvents, apiClient, createOwner, finished, newThread, textOf, until } from "../fixtures/api";
import { freshDataDir } from "../fixtures/data-dir";
import { TestDevice } from "../fixtures/device";
import { startInProcess } from "../fixtures/in-process-server";
import { startPostgres } from "../fixtures/postgres";
import { Receiver } from "../fixtures/receiver";
import { muster } from "../fixtures/server";

const folder = mkdtempSync(join(tmpdir(), "backups-"));
const taken = join(folder, "taken while running");
const ODD_TEXT = 'Tabs\t, "quotes", back\\slashes, \u2028, 中文 and 🙂';
const LOOPBACK_HOOKS = { MUSTER_ALLOW_INTERNAL_URLS: "true" };
const attachment = randomBytes(3_000_000);

let postgres, server, owner, device, thread, fileId, lostToken, hook, runs;

/** As the strictest reader of lines sees them. */
const linesOf = (file) =>
  gunzipSync(readFileSync(file))
    .toString()
    .trim()
    .split(/[\n\u2028\u2029]/);

function tablesOf(file) {
  const tables = {};
  let rows;
  for (const line of linesOf(file).slice(1, -1)) {
    if (line.startsWith("[")) rows.add(line);
    else rows = tables[JSON.parse(line).table] = new Set();
  }
  return tables;
}

function altered(name, change) {
  writeFileSync(join(folder, name), gzipSync(change(linesOf(taken)).join("\n")));
  return join(folder, name);
}

beforeAll(async () => {
  [postgres, server] = await Promise.all([startPostgres(), startInProcess(LOOPBACK_HOOKS)]);
  owner = await createOwner(server.url);
  const { api, workspace } = owner;
  device = await TestDevice.withScriptedAgent(owner);
  await device.addScriptedAgent("other");
  thread = await newThread(owner);
  const upload = await fetch(`${server.url}/api/files?threadId=${thread.id}&name=data.bin`, {
    method: "POST",
    body: attachment,
    headers: { authorization: `Bearer ${owner.token}` },
  });
  fileId = (await upload.json()).id;
  await api.messages.post.mutate({ threadId: thread.id, text: ODD_TEXT, fileIds: [fileId] });
  lostToken = await api.tokens.create.mutate({ workspace, name: "Leaked", scope: "read" });
  const target = { type: "agent", agent: "scripted", prompt: "say called" };
  hook = await api.triggers.create.mutate({ workspace, name: "Alerts", when: { type: "webhook" }, target });
  await api.webhooks.set.mutate({ workspace, url: (await Receiver.start()).url });

  const asking = await (await newThread(owner)).post("@other write once.txt hello");
  const running = await thread.post("@scripted say started then wait go then chunks @|other");
  const queued = await thread.post("@scripted say second");
  runs = { asking, running, queued };
  await until(async () => (await api.runs.get.query({ runId: asking })).status === "waiting");
  await until(async () => textOf(await allEvents(owner, running)) !== "");
  expect(await muster({ MUSTER_DATA_DIR: server.services.config.dataDir }, "backup", taken)).toMatchObject({
    exitCode: 0,
  });
});

afterAll(async () => {
  await device?.stop();
  await server?.close();
  await postgres?.stop();
});

test("a backup is private, holds no key of the server, and replaces no file", async () => {
  expect(statSync(taken).mode & 0o077).toBe(0);
  expect(linesOf(taken).join()).not.toContain(server.services.secrets.session);
  const again = await muster({ MUSTER_DATA_DIR: server.services.config.dataDir }, "backup", taken);
  expect(again).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("exists") });
});

test("a restore refuses a database in use, and a file that is newer, cut short or no backup", async () => {
  const refusal = async (file, env = { DATABASE_URL: postgres.url }) => (await muster(env, "restore", file)).stderr;
  expect(await refusal(taken, { MUSTER_DATA_DIR: server.services.config.dataDir })).toMatch(
    /^Error: Another Muster server/,
  );
  const newer = altered("newer", ([header, ...rest]) => [header.replace('"]', '","9999_later"]'), ...rest]);
  expect(await refusal(newer)).toContain("a newer version");
  expect(await refusal(import.meta.filename)).toContain("not a whole Muster backup");
  expect(await refusal(join(folder, "absent"))).toContain("cannot be read");
  expect(await refusal(altered("short", (lines) => lines.slice(0, -1)))).toContain("rows are missing");
  writeFileSync(join(folder, "torn"), readFileSync(taken).subarray(0, -9));
  expect(await refusal(join(folder, "torn"))).toContain("Nothing was restored");
});

test("after a restore into Postgres the device converges, and nothing runs twice", async () => {
  const { api, workspace } = owner;
  const runIds = async () => (await api.runs.list.query({ workspace })).items.map(({ id }) => id).sort();
  // Life goes on after the backup: the running one ends and hands off, the queued one runs, a token is revoked.
  writeFileSync(join(device.folder("scripted"), "go"), "");
  await finished(owner, runs.queued);
  expect(await runIds()).toHaveLength(4);
  await api.tokens.revoke.mutate({ tokenId: lostToken.id });
  await server.close();

  const restored = await muster({ DATABASE_URL: postgres.url }, "restore", taken);
  expect(restored.stdout).toMatch(/device +laptop \(owner@example.com\)[^]*token +Leaked/);
  expect((await muster({ DATABASE_URL: postgres.url }, "restore", taken)).stderr).toContain("not empty");
  server = await startInProcess({ DATABASE_URL: postgres.url, PORT: new URL(server.url).port, ...LOOPBACK_HOOKS });

  expect((await finished(owner, runs.running)).status).toBe("completed");
  expect((await finished(owner, runs.queued)).status).toBe("cancelled");
  await finished(owner, runs.asking);
  expect(await allEvents(owner, runs.asking)).toContainEqual(
    expect.objectContaining({ type: "answer", decision: "deny" }),
  );
  expect(existsSync(join(device.folder("other"), "once.txt"))).toBe(false);
  expect(await server.services.db.auditEntry.count({ where: { action: "approval.denied" } })).toBe(1);
  expect(await runIds()).toEqual(Object.values(runs).sort());
  expect((await thread.ask("@scripted say afterwards")).output).toBe("afterwards");

  const download = await fetch(`${server.url}/api/files/${fileId}`, {
    headers: { authorization: `Bearer ${owner.token}` },
  });
  expect(attachment.equals(Buffer.from(await download.arrayBuffer()))).toBe(true);
  expect((await api.messages.list.query({ threadId: thread.id })).items[0].text).toBe(ODD_TEXT);
  expect((await api.search.find.query({ workspace, query: "中文" })).items).toHaveLength(1);

  const { items } = await api.restores.credentials.query({ workspace });
  expect(items.map(({ kind }) => kind)).toEqual(["member", "device", "token", "token", "webhook", "outgoing"]);
  const callHook = async () => (await fetch(hook.url, { method: "POST" })).status;
  expect(await callHook(), "paused").toBe(412);
  for (const [id, why] of [
    [items[0].id, "is a member"],
    [crypto.randomUUID(), "is not among"],
  ]) {
    await expect(api.restores.confirm.mutate({ workspace, revoke: [lostToken.id, id] })).rejects.toThrow(why);
  }
  await api.restores.confirm.mutate({ workspace, revoke: [lostToken.id, hook.id, items.at(-1).id] });
  expect(await callHook()).toBe(404);
  expect(await api.webhooks.get.query({ workspace })).toBeNull();
  expect((await api.tokens.list.query({ workspace })).items.map(({ name }) => name)).not.toContain("Leaked");
  expect((await api.restores.credentials.query({ workspace })).items).toEqual([]);
});

test("every row comes back from Postgres to the embedded database, which then backs itself up", async () => {
  await until(
    async () =>
      (await owner.api.runs.list.query({ workspace: owner.workspace, status: ["queued", "running"] })).items.length ===
      0,
  );
  const [there, back] = [join(folder, "there"), join(folder, "back")];
  const env = { MUSTER_DATA_DIR: await freshDataDir() };
  await server.services.db.$executeRaw`CREATE TABLE operators_notes AS SELECT 1 AS note`;
  await muster({ DATABASE_URL: postgres.url }, "backup", there);
  expect((await muster(env, "restore", there)).stdout).toContain("not Muster's: operators_notes");
  await muster(env, "backup", back);
  const settled = {
    AuditEntry: expect.any(Set),
    Workspace: expect.any(Set),
    Device: expect.any(Set),
    Notification: expect.any(Set),
  };
  const { operators_notes, ...musters } = tablesOf(there);
  expect(operators_notes.size).toBe(1);
  expect(tablesOf(back)).toEqual({ ...musters, ...settled });
  expect(tablesOf(back).AuditEntry.size).toBe(tablesOf(there).AuditEntry.size + 1);

  await server.services.db.$executeRaw`CREATE DATABASE moved`;
  const moved = { DATABASE_URL: postgres.url.replace(/postgres$/, "moved") };
  expect((await muster(moved, "reset-password", "owner@example.com")).stderr).toContain("has no Muster data");
  expect(await muster({ ...env, ...moved }, "move")).toMatchObject({ exitCode: 0 });
  const onPostgres = await startInProcess(moved);
  await muster(moved, "backup", join(folder, "moved")).finally(() => onPostgres.close());
  const { Workspace, AuditEntry, Trigger, EventBatch } = tablesOf(back);
  expect(tablesOf(join(folder, "moved")), "no restore").toMatchObject({ Workspace, AuditEntry, Trigger, EventBatch });

  const leftover = join(env.MUSTER_DATA_DIR, "outgoing-of-a-killed-server.partial");
  writeFileSync(leftover, "");
  const embedded = await startInProcess({ ...env, MUSTER_KEEP_EVENTS_DAYS: "30" });
  onTestFinished(() => embedded.close());
  expect(existsSync(leftover)).toBe(false);
  expect((await muster({ ...env, ...moved }, "move")).stderr).toContain("Stop it first");
  const { db } = embedded.services;
  await upkeep(embedded.services, embedded.database);
  const backups = join(env.MUSTER_DATA_DIR, "backups");
  const [today] = readdirSync(backups);
  expect(tablesOf(join(backups, today)).EventBatch).toEqual(tablesOf(back).EventBatch);

  // Days pass.
  renameSync(join(backups, today), join(backups, "daily-2020-01-03.backup"));
  for (const day of ["01", "02"]) writeFileSync(join(backups, `daily-2020-01-${day}.backup`), "");
  await db.run.update({ where: { id: runs.running }, data: { endedAt: new Date("2020-01-01") } });
  await upkeep(embedded.services, embedded.database);
  expect(readdirSync(backups).slice(0, -1)).toEqual(["daily-2020-01-02.backup", "daily-2020-01-03.backup"]);
  const reader = { ...owner, api: apiClient(embedded.url, owner.token) };
  expect((await allEvents(reader, runs.running)).map(({ type }) => type)).toEqual(["notice", "text", "end"]);
  const isMarked = async (runId) => (await reader.api.runs.evidence.query({ runId })).logRemoved;
  expect([await isMarked(runs.running), await isMarked(runs.asking)]).toEqual([true, false]);
  expect(await allEvents(reader, runs.asking)).toEqual(await allEvents(owner, runs.asking));
});
