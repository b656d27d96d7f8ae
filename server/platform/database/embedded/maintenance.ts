import type { Pool } from "pg";

const INTERVAL_MS = 60_000;

/** The tables that autovacuum would pick, by its default thresholds. */
const TABLES_DUE = `
  SELECT s.relid::regclass::text AS name
  FROM pg_stat_all_tables s JOIN pg_class c ON c.oid = s.relid
  WHERE c.relkind = 'r' AND (
    s.n_dead_tup > 50 + 0.2 * greatest(c.reltuples, 0)
    OR (s.schemaname = 'public' AND s.n_mod_since_analyze > 50 + 0.1 * greatest(c.reltuples, 0))
    OR age(c.relfrozenxid) > 200000000
  )`;

/**
 * Does the work of the background processes that PGlite lacks. Each statement takes its turn on the pool's one
 * connection, so none lands inside a transaction, and other work goes on between two tables.
 */
export async function maintain(pool: Pool): Promise<void> {
  const { rows } = await pool.query<{ name: string }>(TABLES_DUE);
  for (const { name } of rows) await pool.query(`VACUUM (ANALYZE) ${name}`);
  await pool.query("CHECKPOINT");
}

/** Returns a function that ends the schedule. */
export function scheduleMaintenance(pool: Pool): () => void {
  const timer = setInterval(() => {
    maintain(pool).catch((error: unknown) => {
      if (!pool.ending) process.emitWarning(`Database maintenance failed, and will be tried again: ${String(error)}`);
    });
  }, INTERVAL_MS).unref();
  return () => clearInterval(timer);
}
