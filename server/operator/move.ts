import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Config } from "../platform/config";
import { dumpTo } from "../platform/database/backup/dump";
import { UNSETTLED } from "../platform/database/backup/load";
import { StartupError } from "../platform/startup-error";
import { openBeside } from "./reach";
import { openLoaded } from "./restore";

/** Copies the embedded database into Postgres. It holds the former throughout, so the copy is as current as after a restart. */
export async function moveToPostgres(config: Config): Promise<void> {
  const { dataDir, databaseUrl } = config;
  if (!databaseUrl) throw new StartupError("Set DATABASE_URL to the empty Postgres database that is to take the data.");
  const embedded = await openBeside({ ...config, databaseUrl: undefined });
  if (!embedded) throw new StartupError("The server is running. Stop it first, so that nothing is left behind.");
  const file = join(dataDir, "move.backup");
  try {
    await dumpTo(embedded.pool, file);
    const { backend: postgres } = await openLoaded({ dataDir, databaseUrl }, file);
    // Nothing has happened since, so there is nothing to cancel, pause or review.
    await postgres.pool.query(`DROP TABLE ${UNSETTLED}`).finally(() => postgres.close());
  } finally {
    await rm(file, { force: true });
    await embedded.close();
  }
}
