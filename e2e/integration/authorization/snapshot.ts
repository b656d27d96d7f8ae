import type { Db } from "../../../server/platform/database";

/** What changes by being connected, or by a delivery in the background. */
const VOLATILE = "'{lastSeenAt,socketId,lastUsedAt,lastTriedAt,lastError}'::text[]";

export interface Snapshot {
  changedTables(): Promise<string[]>;
  restore(): Promise<void>;
}

/** Copies every table, so that each call of the matrix meets the same world. */
export async function takeSnapshot(db: Db): Promise<Snapshot> {
  const tables = await db.$queryRaw<{ name: string }[]>`
    SELECT tablename::text AS name FROM pg_tables WHERE schemaname = 'public'`;
  const forEach = (sql: (name: string) => string, joint = ";"): string =>
    tables.map(({ name }) => sql(name)).join(joint);
  const content = (table: string): string =>
    `(SELECT array_agg(to_jsonb(t) - ${VOLATILE} ORDER BY to_jsonb(t) - ${VOLATILE}) FROM ${table} t)`;

  await db.$executeRawUnsafe(`DO $$ BEGIN
    CREATE SCHEMA saved; ${forEach((name) => `CREATE TABLE saved."${name}" AS TABLE public."${name}"`)};
  END $$`);
  // Functions keep their plans. As a replica, the database fires no trigger and checks no foreign key.
  await db.$executeRawUnsafe(`
    CREATE FUNCTION saved.restore() RETURNS void LANGUAGE plpgsql AS $$ BEGIN
      SET LOCAL session_replication_role = replica;
      -- The courier may be about to commit deliveries for the last call, which the DELETE would not see.
      LOCK public."Notification" IN EXCLUSIVE MODE;
      ${forEach((name) => `DELETE FROM public."${name}"; INSERT INTO public."${name}" TABLE saved."${name}"`)};
    END $$`);
  const differs = (name: string): string =>
    `SELECT '${name}'::text WHERE ${content(`public."${name}"`)} IS DISTINCT FROM ${content(`saved."${name}"`)}`;
  await db.$executeRawUnsafe(`
    CREATE FUNCTION saved.changed() RETURNS SETOF text LANGUAGE plpgsql AS $$ BEGIN
      RETURN QUERY ${forEach(differs, " UNION ALL ")};
    END $$`);

  return {
    changedTables: async () =>
      (await db.$queryRaw<{ name: string }[]>`SELECT saved.changed() AS name`).map(({ name }) => name),
    async restore() {
      await db.$executeRaw`SELECT saved.restore()`;
    },
  };
}
