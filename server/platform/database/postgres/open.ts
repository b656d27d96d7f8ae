import pg from "pg";
import { StartupError } from "../../startup-error";
import type { Backend } from "../backend";
import { createPool } from "../pool";
import { explainFailure } from "./explain";
import { holdServerLock, PROBES, type Tenancy } from "./server-lock";
import { watchLinks } from "./watchdog";

const OLDEST_VERSION = 15;
const POOL_SIZE = 10;
const CONNECT_TIMEOUT_MS = 5_000;

/** With no tenancy it takes no lock, and is for reading beside whoever holds one. */
export async function openPostgres(url: string, tenancy?: Tenancy): Promise<Backend> {
  /** Limits the time to connect here, not on the pool, where it would also limit the wait for a busy connection. */
  class Connection extends pg.Client {
    constructor() {
      super({
        connectionString: url,
        connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
        keepAlive: true,
        keepAliveInitialDelayMillis: 10_000,
        fallback_application_name: "muster",
      });
    }
  }

  const probe = parse(url, () => new Connection());
  try {
    await checkServer(probe);
    const lock = tenancy && (await holdServerLock(() => new Connection(), tenancy));
    const pool = createPool({ Client: Connection, max: POOL_SIZE }, PROBES);
    const stopWatching = watchLinks(pool, () => new Connection());
    return {
      pool,
      failed: lock?.lost ?? new Promise(() => undefined),
      close: () =>
        pool
          .end()
          .finally(stopWatching)
          .finally(() => lock?.release()),
    };
  } catch (error) {
    throw error instanceof StartupError ? error : explainFailure(error, probe);
  }
}

function parse(url: string, create: () => pg.Client): pg.Client {
  const remedy = "Write it as postgres://USER:PASSWORD@HOST:5432/DATABASE, with special characters percent-encoded.";
  if (!/^postgres(ql)?:\/\//i.test(url)) throw new StartupError(`DATABASE_URL is not a Postgres address. ${remedy}`);
  try {
    return create();
  } catch (error) {
    // No cause is kept: it may quote the address, password included.
    const file = error instanceof Error && "path" in error ? String(error.path) : undefined;
    if (file) throw new StartupError(`DATABASE_URL names the file ${file}, which cannot be read. Correct the path.`);
    throw new StartupError(`DATABASE_URL cannot be parsed. ${remedy}`);
  }
}

async function checkServer(client: pg.Client): Promise<void> {
  client.on("error", () => undefined);
  try {
    await client.connect();
    const { rows } = await client.query<{ version: number; encoding: string; writable: boolean }>(
      `SELECT current_setting('server_version_num')::int / 10000 AS version,
              current_setting('server_encoding') AS encoding,
              has_schema_privilege('public', 'CREATE') AND NOT pg_is_in_recovery() AS writable`,
    );
    for (const facts of rows) refuseUnfit(facts);
  } finally {
    await client.end();
  }
}

export function refuseUnfit({
  version,
  encoding,
  writable,
}: {
  version: number;
  encoding: string;
  writable: boolean;
}): void {
  if (version < OLDEST_VERSION) {
    throw new StartupError(
      `DATABASE_URL points at Postgres ${version}, and Muster needs ${OLDEST_VERSION} or later. Upgrade it, or unset DATABASE_URL to use the embedded database.`,
    );
  }
  if (encoding !== "UTF8") {
    throw new StartupError(
      `The database's encoding is ${encoding}, which cannot hold all text. Create one with: createdb --encoding=UTF8 --template=template0 NAME`,
    );
  }
  if (!writable) {
    throw new StartupError(
      "The user in DATABASE_URL may not create tables in that database. Make that user its owner, and connect to the primary server.",
    );
  }
}
