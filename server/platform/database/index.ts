import path from "node:path";
import { PrismaPg } from "@prisma/adapter-pg";
import { lockDataFolder } from "./data-folder";
import { openEmbedded } from "./embedded/open";
import { PrismaClient, type Prisma } from "./generated/client";
import { migrate } from "./migrate";
import { openPostgres } from "./postgres/open";

export { Prisma } from "./generated/client";
export type * from "./generated/client";

export type Db = PrismaClient;
/** Inside a transaction use this alone: the embedded database has one connection, so the outer `Db` would wait for it. */
export type Tx = Prisma.TransactionClient;

export interface Database {
  db: Db;
  kind: "embedded" | "postgres";
  /** Resolves with the cause if the embedded database dies or another server takes over. Never rejects. */
  failed: Promise<Error>;
  close(): Promise<void>;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A transaction waits its turn for as long as that takes. The timeout counts from its start, and ends a stuck one. */
const transactionOptions = { maxWait: LONGEST_TIMER_MS, timeout: 60_000 };

/** Takes the data folder and the database for this server alone, and migrates. Throws `StartupError` if it may not. */
export async function openDatabase(options: { dataDir: string; databaseUrl?: string }): Promise<Database> {
  const dataDir = path.resolve(options.dataDir);
  const { databaseUrl } = options;
  const unlock = lockDataFolder(dataDir);
  const backend = await (databaseUrl ? openPostgres(databaseUrl) : openEmbedded(dataDir)).catch((error: unknown) => {
    unlock();
    throw error;
  });
  const db = new PrismaClient({ adapter: new PrismaPg(backend.pool), transactionOptions });

  let closing: Promise<void> | undefined;
  const close = (): Promise<void> =>
    (closing ??= db
      .$disconnect()
      .finally(() => backend.close())
      .finally(unlock));

  try {
    await migrate(backend.pool);
  } catch (error) {
    await close();
    throw error;
  }
  return { db, kind: databaseUrl ? "postgres" : "embedded", failed: backend.failed, close };
}
