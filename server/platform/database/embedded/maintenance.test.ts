import { expect, onTestFinished, test, vi } from "vitest";
import { freshDataDir } from "../../../../e2e/fixtures/data-dir";
import { maintain } from "./maintenance";
import { openEmbedded } from "./open";

test("maintenance waits for an open transaction, then vacuums what needs it and checkpoints", async () => {
  const dataDir = await freshDataDir();
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const backend = await openEmbedded(dataDir);
  onTestFinished(async () => {
    await backend.close();
    vi.useRealTimers();
  });
  const value = async (sql: string) => (await backend.pool.query(`SELECT (${sql}) AS value`)).rows[0].value;
  const vacuums = (table: string) =>
    value(`SELECT vacuum_count::int FROM pg_stat_user_tables WHERE relname = '${table}'`);
  const checkpoint = () => value("SELECT redo_lsn FROM pg_control_checkpoint()");

  await backend.pool.query("CREATE TABLE busy AS SELECT generate_series(1, 1000) AS n");
  await backend.pool.query("UPDATE busy SET n = n + 1");
  await expect.poll(() => value("SELECT n_dead_tup::int FROM pg_stat_user_tables WHERE relname = 'busy'")).toBe(1000);
  const before = await checkpoint();

  const client = await backend.pool.connect();
  await client.query("BEGIN");
  vi.advanceTimersByTime(60_000);
  await client.query("DELETE FROM busy");
  await client.query("ROLLBACK");
  client.release();

  await expect.poll(checkpoint).not.toBe(before);
  expect([await vacuums("busy"), await vacuums("User")]).toEqual([1, 0]);
  expect(await value("SELECT count(*)::int FROM busy")).toBe(1000);
});

test("a large table's vacuum waits while a run streams", async () => {
  const { pool, close } = await openEmbedded(await freshDataDir());
  onTestFinished(close);
  const stat = async (column) =>
    (await pool.query(`SELECT ${column}::int AS n FROM pg_stat_user_tables WHERE relname = 'large'`)).rows[0].n;
  await pool.query("CREATE TABLE large AS SELECT repeat('x', 1000) FROM generate_series(1, 12000)");
  await pool.query(`ALTER TABLE "Run" RENAME TO aside; CREATE TABLE "Run" AS SELECT 'running' AS status`);
  await expect.poll(() => stat("n_mod_since_analyze")).toBe(12_000);

  expect([await maintain(pool, { mayWait: true }), await stat("vacuum_count")]).toEqual([true, 0]);
  await pool.query(`DELETE FROM "Run"`);
  expect([await maintain(pool, { mayWait: true }), await stat("vacuum_count")]).toEqual([false, 1]);
});
