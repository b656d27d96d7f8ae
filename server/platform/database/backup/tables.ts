import pg from "pg";
import { MIGRATIONS_TABLE } from "../migrate";

export const quote = pg.escapeIdentifier;

export interface Table {
  name: string;
  columns: { name: string; type: string }[];
}

/** From the catalog and not from Prisma, since the database may be at any migration. Without those of extensions. */
export async function listTables(client: pg.Pool | pg.PoolClient): Promise<Table[]> {
  const { rows } = await client.query<Table>(
    `SELECT relname AS name,
            json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum) AS columns
     FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
     WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND relname <> $1 AND attnum > 0 AND NOT attisdropped
       AND NOT EXISTS (SELECT FROM pg_depend WHERE objid = pg_class.oid AND deptype = 'e')
     GROUP BY relname ORDER BY relname`,
    [MIGRATIONS_TABLE],
  );
  return rows;
}

/** Has one connection to itself, within a transaction that begins as `begin` says. */
export async function inTransaction<Result>(
  pool: pg.Pool,
  begin: string,
  work: (client: pg.PoolClient) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect();
  try {
    await client.query(`${begin}; SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`);
    const result = await work(client);
    await client.query("COMMIT");
    client.release();
    return result;
  } catch (error) {
    // Closing the connection rolls back, also when it is broken.
    client.release(true);
    throw error;
  }
}
