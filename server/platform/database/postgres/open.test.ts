import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import pg from "pg";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { FaultyProxy } from "../../../../e2e/faults/proxy";
import { startPostgres, type TestPostgres } from "../../../../e2e/fixtures/postgres";
import { StartupError } from "../../startup-error";
import { openDatabase } from "../index";
import { createPool } from "../pool";
import { refuseUnfit } from "./open";
import { watchLinks } from "./watchdog";

let postgres: TestPostgres;
beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.stop());

const urlWith = (parts: Partial<URL>) => Object.assign(new URL(postgres.url), parts).href;

async function open(databaseUrl = postgres.url) {
  const database = await openDatabase({ dataDir: mkdtempSync(path.join(tmpdir(), "data-")), databaseUrl });
  onTestFinished(() => database.close());
  return database;
}

async function refusal(url: string) {
  const error = await open(url).catch((error) => error);
  expect(error).toBeInstanceOf(StartupError);
  expect(error.message).not.toMatch(new RegExp(`\n|hunter2|${new URL(postgres.url).password}`));
  return error.message;
}

async function connect(url = postgres.url) {
  const client = new pg.Client(url).on("error", () => undefined);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

test("a bad address is explained in one line, without the password", async () => {
  expect(await refusal(urlWith({ password: "hunter2" }))).toContain('refused the password of "muster"');
  expect(await refusal(urlWith({ password: "" }))).toContain('wants a password for "muster"');
  expect(await refusal(urlWith({ pathname: "/absent" }))).toContain('has no database "absent"');
  expect(await refusal("mysql://muster:hunter2@127.0.0.1/muster")).toContain("not a Postgres address");
  expect(await refusal("postgres://muster:hunter2#@127.0.0.1:port/muster")).toContain("cannot be parsed");
});

test("a server that is silent or gone is reported as unreachable", async () => {
  const silent = createServer((socket) => socket.resume()).listen(0, "127.0.0.1");
  await once(silent, "listening");
  const url = urlWith({ port: String((silent.address() as AddressInfo).port) });
  expect(await refusal(url)).toMatch(/^Cannot reach Postgres at 127.0.0.1:\d+ \(timeout/);
  await once(silent.close(), "close");
  expect(await refusal(url)).toMatch(/^Cannot reach .*ECONNREFUSED/);
});

test("a database that does not suit is refused", async () => {
  const admin = await connect();
  await admin.query("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0");
  await admin.query("CREATE DATABASE occupied");
  await admin.query("CREATE USER guest PASSWORD 'hunter2'");
  await (await connect(urlWith({ pathname: "/occupied" }))).query('CREATE TABLE "Run" (id int)');

  expect(await refusal(urlWith({ pathname: "/latin" }))).toContain("encoding is LATIN1");
  expect(await refusal(urlWith({ pathname: "/occupied" }))).toContain('"Run" already exists');
  expect(await refusal(urlWith({ username: "guest", password: "hunter2" }))).toContain("may not create tables");
  expect(() => refuseUnfit({ version: 14, encoding: "UTF8", writable: true })).toThrow("needs 15 or later");
});

test("a second server is refused until the first has closed", async () => {
  const first = await open();
  expect(await refusal(postgres.url)).toContain('Another Muster server is using the database "postgres"');
  await first.close();
  expect(await (await open()).db.user.count()).toBe(0);
});

test("the server outlives a restart of Postgres, and takes its lock again", async () => {
  const { db, failed } = await open();
  const interrupted = db.$transaction(async (tx) => {
    await tx.user.count();
    await postgres.restart(() => expect(db.user.count()).rejects.toThrow());
    await tx.user.count();
  });
  await expect(interrupted).rejects.toThrow();

  await expect.poll(() => db.$queryRaw`SELECT 1 FROM pg_locks WHERE locktype = 'advisory'`).toHaveLength(1);
  expect(await refusal(postgres.url)).toContain("Another Muster server");
  expect(await Promise.race([failed, "running"])).toBe("running");
});

test("the server learns that another took the lock while it was cut off", async () => {
  const { failed } = await open();
  const rival = await connect();
  await rival.query(`
    SELECT pg_terminate_backend(pid), pg_advisory_lock((classid::bigint << 32) | objid::bigint)
    FROM pg_locks WHERE locktype = 'advisory'`);
  expect((await failed).message).toContain("Another Muster server");
});

test("a connection that was dropped without a word is replaced and frees its locks, and a slow query is left alone", async () => {
  const proxy = await FaultyProxy.to(Number(new URL(postgres.url).port));
  const pool = createPool({ connectionString: urlWith({ port: String(proxy.port) }) });
  onTestFinished(watchLinks(pool, () => new pg.Client(urlWith({ port: String(proxy.port) })), 1000));
  onTestFinished(() => pool.end().finally(() => proxy.close()));
  await Promise.all([pool.query("SELECT 1"), pool.query("SELECT 2")]);
  await pool.query("BEGIN; SELECT pg_advisory_xact_lock(7), pg_sleep(4)");

  proxy.halfOpen("nobody", 3_600_000);
  await expect(pool.query("COMMIT")).rejects.toThrow("Postgres no longer answers.");
  await expect.poll(() => pool.totalCount).toBe(0);
  expect((await pool.query("SELECT pg_advisory_xact_lock(7)")).rowCount).toBe(1);
});
