import { restoredCredentials } from "../features/restores/review";
import type { RestoredCredential } from "../features/restores/schema";
import { settleRestore } from "../features/restores/settle";
import type { Config } from "../platform/config";
import { prepareDatabase } from "../platform/database";
import type { Backend } from "../platform/database/backend";
import { loadBackup } from "../platform/database/backup/load";
import { readHeader } from "../platform/database/backup/reader";
import { describeError } from "../platform/database/describe-error";
import { migrate } from "../platform/database/migrate";
import { type Location, openBackend } from "../platform/database/open";
import { StartupError } from "../platform/startup-error";

export interface Restored {
  takenAt: string;
  /** In the backup, and not Muster's. */
  foreignTables: string[];
  workspaces: { name: string; credentials: RestoredCredential[] }[];
}

/** Opens an empty database, and fills it from the backup. */
export async function openLoaded(
  location: Location,
  file: string,
): Promise<{ backend: Backend; foreignTables: string[] }> {
  const header = await readHeader(file);
  const backend = await openBackend(location);
  try {
    const foreignTables = await loadBackup(backend.pool, file, header);
    // The backup itself is what an upgrade would otherwise take first.
    await migrate(backend.pool);
    return { backend, foreignTables };
  } catch (cause) {
    await backend.close();
    throw cause instanceof StartupError
      ? cause
      : new StartupError(`The restore failed: ${describeError(cause)}`, { cause });
  }
}

export async function restore({ dataDir, databaseUrl }: Config, file: string): Promise<Restored> {
  const { takenAt } = await readHeader(file);
  // Without Redis, which is to say alone.
  const location = { dataDir, databaseUrl };
  const { backend, foreignTables } = await openLoaded(location, file);
  const database = await prepareDatabase(backend, location);
  const { db } = database;
  try {
    await settleRestore(db);
    const workspaces = await db.workspace.findMany({ orderBy: { createdAt: "asc" } });
    const reviews = workspaces.map(async ({ id, name }) => ({ name, credentials: await restoredCredentials(db, id) }));
    return { takenAt, foreignTables, workspaces: await Promise.all(reviews) };
  } finally {
    await database.close();
  }
}
