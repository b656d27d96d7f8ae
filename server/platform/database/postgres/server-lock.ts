import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { StartupError } from "../../startup-error";

/** "muster" in ASCII. Advisory locks are per database. */
const LOCK_KEY = 0x6d7573746572;
const LOCK_NOT_AVAILABLE = "55P03";
const RETRY_MS = 250;

/** Has Postgres end the session of a machine that vanished, and free its locks, after 25 seconds and not two hours. */
export const PROBES = "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3";

/** The wait covers the session of a server that was just killed. */
const SESSION_SETTINGS = `SET lock_timeout = '1s'; SET statement_timeout = 0; SET idle_session_timeout = 0; ${PROBES}`;

/** Servers that reach each other through Redis share the database. Anyone else has it alone. */
export type Tenancy = "shared" | "alone";

const TAKE_LOCK = { shared: "pg_advisory_lock_shared", alone: "pg_advisory_lock" };
const REMEDIES = {
  shared: "It was started without REDIS_URL, or is restoring a backup. Give every server the same REDIS_URL.",
  alone: "Stop it first. To run several servers on one database, give each the same REDIS_URL.",
};

export interface ServerLock {
  /** Resolves if another server took the lock while Postgres was out of reach. */
  lost: Promise<Error>;
  release(): Promise<void>;
}

/** Keeps off the database those who may not share it, and takes the lock again whenever its connection drops. */
export async function holdServerLock(createClient: () => pg.Client, tenancy: Tenancy): Promise<ServerLock> {
  const holder = `muster lock ${randomUUID()}`;
  const released = new AbortController();
  let session = await takeLock(createClient(), holder, tenancy);

  /** Returns the refusal, or nothing once the lock is released. */
  async function keep(): Promise<Error | undefined> {
    for (;;) {
      await session.ended;
      try {
        await sleep(RETRY_MS, undefined, { signal: released.signal });
        session = await takeLock(createClient(), holder, tenancy);
        if (released.signal.aborted) await session.client.end();
      } catch (error) {
        if (released.signal.aborted) return undefined;
        if (error instanceof StartupError) return error;
      }
    }
  }

  const keeping = keep();
  return {
    lost: new Promise((resolve) => void keeping.then((refusal) => refusal && resolve(refusal))),
    async release(): Promise<void> {
      released.abort();
      await session.client.end();
      await keeping;
    },
  };
}

async function takeLock(
  client: pg.Client,
  holder: string,
  tenancy: Tenancy,
): Promise<{ client: pg.Client; ended: Promise<void> }> {
  // "end" follows every error of the connection.
  const ended = new Promise<void>((resolve) => client.on("error", () => undefined).once("end", resolve));
  try {
    await client.connect();
    await client.query(SESSION_SETTINGS);
    // After a network fault Postgres may still keep this server's last session, and the lock with it.
    await client.query("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1", [holder]);
    await client.query(`SELECT set_config('application_name', $1, false), ${TAKE_LOCK[tenancy]}($2)`, [
      holder,
      LOCK_KEY,
    ]);
    return { client, ended };
  } catch (error) {
    await client.end();
    if (!(error instanceof pg.DatabaseError) || error.code !== LOCK_NOT_AVAILABLE) throw error;
    throw new StartupError(
      `Another Muster server is using the database "${client.database ?? ""}" at ${client.host}:${client.port}. ${REMEDIES[tenancy]}`,
    );
  }
}
