import { PrismaPg } from "@prisma/adapter-pg";
import type { Pool } from "pg";
import type { Backend } from "./backend";
import { backUpBeforeMigration } from "./backup/automatic";
import { PrismaClient, type Prisma } from "./generated/client";
import { migrate } from "./migrate";
import { type Location, openBackend } from "./open";
import { markPrepared, statementNamer } from "./prepared";

export { Prisma } from "./generated/client";
export { PREPARED } from "./prepared";
export type * from "./generated/client";

export type Db = PrismaClient;
/** Inside a transaction use this alone: the embedded database has one connection, so the outer `Db` would wait for it. */
export type Tx = Prisma.TransactionClient;

export interface Database {
  db: Db;
  pool: Pool;
  kind: "embedded" | "postgres";
  /** Resolves with the cause if the embedded database dies or another server takes over. Never rejects. */
  failed: Promise<Error>;
  close(): Promise<void>;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A transaction waits its turn for as long as that takes. The timeout counts from its start, and ends a stuck one. */
const transactionOptions = { maxWait: LONGEST_TIMER_MS, timeout: 60_000 };

/** Migrates a backend that is open, and gives it a client. Closes it if that fails. */
export async function prepareDatabase(backend: Backend, { dataDir, databaseUrl }: Location): Promise<Database> {
  const { pool, failed } = backend;
  const adapter = new PrismaPg(pool, { statementNameGenerator: statementNamer() });
  const db = new PrismaClient({ adapter, comments: [markPrepared], transactionOptions });
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => (closing ??= db.$disconnect().finally(() => backend.close()));
  try {
    if (!databaseUrl) await backUpBeforeMigration(pool, dataDir);
    await migrate(pool);
  } catch (error) {
    await close();
    throw error;
  }
  return { db, pool, kind: databaseUrl ? "postgres" : "embedded", failed, close };
}

export async function openDatabase(location: Location): Promise<Database> {
  return prepareDatabase(await openBackend(location), location);
}
