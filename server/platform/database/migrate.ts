import { readdir } from "node:fs/promises";
import path from "node:path";
import pg from "pg";
import { packageRoot } from "../package-root";
import { StartupError } from "../startup-error";

export const MIGRATIONS_DIR = path.join(packageRoot, "prisma/migrations");
export const MIGRATIONS_TABLE = "pgmigrations";

/** File names, in the order in which they apply. */
export async function listMigrations(): Promise<string[]> {
  return (await readdir(MIGRATIONS_DIR)).filter((file) => file.endsWith(".sql")).sort();
}

export async function knownMigrations(): Promise<string[]> {
  return (await listMigrations()).map((file) => path.basename(file, ".sql"));
}

/** Refuses a database that a newer version has migrated. */
export async function migrationStatus(pool: pg.Pool): Promise<{ applied: number; pending: number }> {
  const [known, applied] = [await knownMigrations(), await appliedMigrations(pool)];
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new StartupError(
      `The database has a migration that this version of Muster does not know (${unknown}), so it was left untouched. Upgrade Muster, or use another database.`,
    );
  }
  return { applied: applied.length, pending: known.length - applied.length };
}

/** Applies the next `count` pending migrations, by default all, or none. Servers that start together take turns. */
export async function migrate(pool: pg.Pool, count?: number): Promise<void> {
  if ((await migrationStatus(pool)).pending === 0) return;
  const client = await pool.connect();
  await applyPending(client, count).finally(() => client.release());
}

export async function appliedMigrations(client: pg.Pool | pg.PoolClient): Promise<string[]> {
  const table = `public.${MIGRATIONS_TABLE}`;
  const found = await client.query("SELECT 1 WHERE to_regclass($1) IS NOT NULL", [table]);
  if (found.rowCount === 0) return [];
  const { rows } = await client.query<{ name: string }>(`SELECT name FROM ${table} ORDER BY id`);
  return rows.map((row) => row.name);
}

async function applyPending(client: pg.PoolClient, count?: number): Promise<void> {
  const { runner } = await import("node-pg-migrate");
  try {
    await runner({
      dbClient: client,
      dir: MIGRATIONS_DIR,
      migrationsTable: MIGRATIONS_TABLE,
      direction: "up",
      count,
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
