import type { Pool, PoolClient } from "pg";
import { StartupError } from "../../startup-error";
import { appliedMigrations, migrate, migrationStatus } from "../migrate";
import { type Header, LEFT_OUT } from "./format";
import { type Batch, readBatches } from "./reader";
import { inTransaction, listTables, quote, type Table } from "./tables";

/** This table exists from the commit of a backup's rows until what was under way in them has been settled. */
export const UNSETTLED = "restore_unsettled";

/** What the migrations made, by what names it in a DROP. An extension's objects are the operator's. */
const DROP_SCHEMA = `
  SELECT format('DROP %s IF EXISTS %s CASCADE', kind, name) AS sql FROM (
    SELECT 'TABLE' AS kind, oid::regclass::text AS name, oid FROM pg_class
      WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'
    UNION ALL SELECT 'FUNCTION', oid::regprocedure::text, oid FROM pg_proc WHERE pronamespace = 'public'::regnamespace
    UNION ALL SELECT 'TYPE', oid::regtype::text, oid FROM pg_type
      WHERE typnamespace = 'public'::regnamespace AND typtype = 'e'
  ) AS made WHERE NOT EXISTS (SELECT FROM pg_depend WHERE objid = made.oid AND deptype = 'e')`;

/** Tables refer to each other in circles, triggers would derive rows that the backup has, and indexes build faster at once. */
const HINDRANCES = `
  SELECT 2 AS turn, format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS lift,
         format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS sql
    FROM pg_constraint WHERE contype = 'f' AND connamespace = 'public'::regnamespace
  UNION ALL SELECT 3, format('ALTER TABLE %s DISABLE TRIGGER USER', oid::regclass),
         format('ALTER TABLE %s ENABLE TRIGGER USER', oid::regclass)
    FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND relhastriggers
  UNION ALL SELECT 1, format('DROP INDEX %s', indexrelid::regclass), pg_get_indexdef(indexrelid)
    FROM pg_index JOIN pg_class ON oid = indexrelid WHERE relnamespace = 'public'::regnamespace AND NOT indisunique
  ORDER BY turn`;

const CONTINUE_SEQUENCES = `
  SELECT format('SELECT setval(%L, max(%I)) FROM %I', sequence, column_name, table_name) AS sql
  FROM information_schema.columns, pg_get_serial_sequence(format('%I.%I', table_schema, table_name), column_name) AS sequence
  WHERE table_schema = 'public' AND column_default LIKE 'nextval(%'`;

async function runGenerated(client: PoolClient, query: string): Promise<void> {
  for (const { sql } of (await client.query<{ sql: string }>(query)).rows) await client.query(sql);
}

/** A database that a server has started on, and nobody has used, counts as empty. */
async function refuseUnlessEmpty(pool: Pool): Promise<void> {
  const isMusters = (await migrationStatus(pool)).applied > 0;
  for (const { name } of await listTables(pool)) {
    if (isMusters && (LEFT_OUT.includes(name) || !(await pool.query(`SELECT FROM ${quote(name)} LIMIT 1`)).rowCount))
      continue;
    throw new StartupError(
      "The database is not empty, so nothing was restored. Set MUSTER_DATA_DIR to a new folder, or DATABASE_URL to a new database.",
    );
  }
}

async function insert(client: PoolClient, known: Table["columns"], { table, columns, rows }: Batch): Promise<void> {
  const values = columns.map((column, index) => {
    const type = known.find(({ name }) => name === column)?.type;
    if (!type)
      throw new StartupError(`The backup has ${table}.${column}, which Muster's tables lack. Nothing was restored.`);
    return `(cells ->> ${index})::${type}`;
  });
  await client.query(
    `INSERT INTO ${quote(table)} (${columns.map(quote).join()}) SELECT ${values.join()} FROM jsonb_array_elements($1::jsonb) AS cells`,
    [rows],
  );
}

/**
 * Brings an empty database to the backup's migration, and puts in all of its rows or none. Returns the tables that it left
 * out, which someone else had made beside Muster's.
 */
export async function loadBackup(pool: Pool, file: string, { migrations }: Header): Promise<string[]> {
  await refuseUnlessEmpty(pool);
  if ((await appliedMigrations(pool)).length > migrations.length) {
    await inTransaction(pool, "BEGIN", (client) => runGenerated(client, DROP_SCHEMA));
  }
  const missing = migrations.length - (await appliedMigrations(pool)).length;
  if (missing > 0) await migrate(pool, missing);
  const foreign = new Set<string>();
  await inTransaction(pool, "BEGIN", async (client) => {
    const tables = await listTables(client);
    const { rows: hindrances } = await client.query<{ lift: string; sql: string }>(HINDRANCES);
    await client.query(hindrances.map(({ lift }) => lift).join(";"));
    for await (const batch of readBatches(file)) {
      const table = tables.find(({ name }) => name === batch.table);
      if (table) await insert(client, table.columns, batch);
      else foreign.add(batch.table);
    }
    await client.query(hindrances.map(({ sql }) => sql).join(";"));
    await runGenerated(client, CONTINUE_SEQUENCES);
    await client.query(`CREATE TABLE ${UNSETTLED} ()`);
  });
  await pool.query("ANALYZE");
  return [...foreign];
}
