import { readdir } from "node:fs/promises";
import path from "node:path";
import { runner } from "node-pg-migrate";
import pg from "pg";
import { packageRoot } from "../package-root";
import { StartupError } from "../startup-error";

export const MIGRATIONS_DIR = path.join(packageRoot, "prisma/migrations");
const MIGRATIONS_TABLE = "pgmigrations";

/** File names, in the order in which they apply. */
export async function listMigrations(): Promise<string[]> {
  return (await readdir(MIGRATIONS_DIR)).filter((file) => file.endsWith(".sql")).sort();
}

/** Applies every pending migration, or none. The caller holds the lock that keeps other servers out. */
export async function migrate(pool: pg.Pool): Promise<void> {
  const client = await pool.connect();
  try {
    const known = (await listMigrations()).map((file) => path.basename(file, ".sql"));
    const applied = await appliedMigrations(client);
    const unknown = applied.find((name) => !known.includes(name));
    if (unknown !== undefined) {
      throw new StartupError(
        `The database has a migration that this version of Muster does not know (${unknown}), so it was left untouched. Upgrade Muster, or use another database.`,
      );
    }
    if (applied.length < known.length) await applyPending(client);
  } finally {
    client.release();
  }
}

async function appliedMigrations(client: pg.PoolClient): Promise<string[]> {
  const table = `public.${MIGRATIONS_TABLE}`;
  const found = await client.query("SELECT 1 WHERE to_regclass($1) IS NOT NULL", [table]);
  if (found.rowCount === 0) return [];
  const { rows } = await client.query<{ name: string }>(`SELECT name FROM ${table} ORDER BY id`);
  return rows.map((row) => row.name);
}

async function applyPending(client: pg.PoolClient): Promise<void> {
  try {
    await runner({
      dbClient: client,
      dir: MIGRATIONS_DIR,
      migrationsTable: MIGRATIONS_TABLE,
      direction: "up",
      singleTransaction: true,
      advisoryLockMode: "wait",
      log: () => undefined,
    });
  } catch (cause) {
    if (!(cause instanceof pg.DatabaseError)) throw cause;
    throw new StartupError(
      `The database could not be migrated (${cause.message}), and its data is unchanged. Muster needs a database of its own, owned by the user that it connects as.`,
      { cause },
    );
  }
}
