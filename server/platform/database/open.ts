import path from "node:path";
import type { Backend } from "./backend";
import { lockDataFolder } from "./data-folder";
import { openEmbedded } from "./embedded/open";
import { openPostgres } from "./postgres/open";

export interface Location {
  dataDir: string;
  databaseUrl?: string;
  redisUrl?: string;
}

/** Takes the database, as it is, for this process and those that it may share it with. Throws `StartupError` if it may not. */
export async function openBackend({ dataDir, databaseUrl, redisUrl }: Location): Promise<Backend> {
  if (databaseUrl) return openPostgres(databaseUrl, redisUrl ? "shared" : "alone");
  const folder = path.resolve(dataDir);
  const unlock = lockDataFolder(folder);
  const backend = await openEmbedded(folder).catch((error: unknown) => {
    unlock();
    throw error;
  });
  return { ...backend, close: () => backend.close().finally(unlock) };
}
