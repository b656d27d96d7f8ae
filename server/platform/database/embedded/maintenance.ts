import type { Pool } from "pg";

const INTERVAL_MS = 60_000;
const LOG_CHECK_MS = 2000;
/** A checkpoint takes as long as there is to write, so a burst of work gets many short ones. */
const MAX_LOG_BYTES = 16_000_000;
/** A large table's vacuum holds up everyone for seconds, so it waits for a moment when no run streams, or this long. */
const MAX_WAIT_MS = 3_600_000;

/** The tables that autovacuum would pick, by its default thresholds. */
const TABLES_DUE = `
  SELECT s.relid::regclass::text AS name, pg_total_relation_size(c.oid) > 1e7 AS "isLarge"
  FROM pg_stat_all_tables s JOIN pg_class c ON c.oid = s.relid
  WHERE c.relkind = 'r' AND (
    s.n_dead_tup > 50 + 0.2 * greatest(c.reltuples, 0)
    OR (s.schemaname = 'public' AND s.n_mod_since_analyze > 50 + 0.1 * greatest(c.reltuples, 0))
    OR age(c.relfrozenxid) > 200000000
  )`;

async function holds(pool: Pool, condition: string): Promise<boolean> {
  return (await pool.query(`SELECT WHERE ${condition}`)).rowCount === 1;
}

/**
 * Does the work of the background processes that PGlite lacks. Each statement takes its turn on the pool's one
 * connection, so none lands inside a transaction, and other work goes on between two tables. Returns whether it left any.
 */
export async function maintain(pool: Pool, { mayWait }: { mayWait: boolean }): Promise<boolean> {
  let hasLeft = false;
  for (const { name, isLarge } of (await pool.query<{ name: string; isLarge: boolean }>(TABLES_DUE)).rows) {
    if (isLarge && mayWait && (await holds(pool, `EXISTS (SELECT FROM "Run" WHERE status = 'running')`)))
      hasLeft = true;
    else await pool.query(`VACUUM (ANALYZE) ${name}`);
  }
  await pool.query("CHECKPOINT");
  return hasLeft;
}

async function keepLogShort(pool: Pool): Promise<void> {
  const isLong = `pg_current_wal_insert_lsn() - (pg_control_checkpoint()).redo_lsn > ${MAX_LOG_BYTES}`;
  if (await holds(pool, isLong)) await pool.query("CHECKPOINT");
}

function every(intervalMs: number, pool: Pool, task: (pool: Pool) => Promise<void>): NodeJS.Timeout {
  return setInterval(() => {
    task(pool).catch((error: unknown) => {
      if (!pool.ending) process.emitWarning(`Database maintenance failed, and will be tried again: ${String(error)}`);
    });
  }, intervalMs).unref();
}

/** Returns a function that ends the schedule. */
export function scheduleMaintenance(pool: Pool): () => void {
  let caughtUpAt = performance.now();
  async function upkeep(): Promise<void> {
    const hasLeft = await maintain(pool, { mayWait: performance.now() - caughtUpAt < MAX_WAIT_MS });
    if (!hasLeft) caughtUpAt = performance.now();
  }
  const timers = [every(INTERVAL_MS, pool, upkeep), every(LOG_CHECK_MS, pool, keepLogShort)];
  return () => timers.forEach(clearInterval);
}
