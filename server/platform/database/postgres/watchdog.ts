import { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";

const LOOK_MS = 5000;

/** Those of the sessions that are at work, or are waiting for anything but their client. */
const AT_WORK = `
  SELECT pid FROM pg_stat_activity
  WHERE pid = ANY($1) AND state NOT LIKE 'idle%' AND wait_event_type IS DISTINCT FROM 'Client'`;

/** An open transaction would keep its locks for as long as Postgres believes in its client. */
const END_SESSIONS = `
  SELECT pg_terminate_backend(pid) FROM pg_stat_activity
  WHERE pid = ANY($1) AND state LIKE 'idle in transaction%' AND usename = current_user AND datname = current_database()`;

/** `pg` keeps these on every client, but leaves them out of its types. */
type Link = pg.PoolClient & {
  processID?: number;
  readyForQuery?: boolean;
};

function trafficOf({ connection: { stream } }: Link): number {
  return stream instanceof Socket ? stream.bytesRead + stream.bytesWritten : NaN;
}

/**
 * Cuts connections that a network has dropped without a word. TCP would wait a quarter of an hour for an answer on one,
 * and behind a proxy for ever. A slow query is silent too, so Postgres is asked, on a new connection, which it is.
 * Returns its stop function.
 */
export function watchLinks(pool: pg.Pool, createClient: () => pg.Client, lookMs = LOOK_MS): () => void {
  const lastTraffic = new Map<Link, number>();
  pool.on("connect", (client) => lastTraffic.set(client, 0));
  pool.on("remove", (client) => lastTraffic.delete(client));
  const inUse = new WeakSet<Link>();
  pool.on("acquire", (client) => inUse.add(client)).on("release", (_error, client) => inUse.delete(client));

  async function ask(query: string, links: Link[]): Promise<unknown[]> {
    const client = createClient().on("error", () => undefined);
    const giveUp = setTimeout(() => client.connection.stream.destroy(), LOOK_MS).unref();
    try {
      await client.connect();
      const { rows } = await client.query<{ pid: number }>(query, [links.map((link) => link.processID)]);
      return rows.map(({ pid }) => pid);
    } finally {
      await client.end();
      clearTimeout(giveUp);
    }
  }

  async function look(): Promise<void> {
    const before = new Map(lastTraffic);
    const silent = (): Link[] => [...lastTraffic.keys()].filter((link) => before.get(link) === trafficOf(link));
    for (const link of before.keys()) lastTraffic.set(link, trafficOf(link));
    const waiting = silent().filter((link) => !link.readyForQuery);
    if (waiting.length === 0) return;
    const working = await ask(AT_WORK, waiting);
    // The answer of a query that has only just ended is on its way.
    await sleep(lookMs, undefined, { ref: false });
    const dead = silent().filter((link) => waiting.includes(link) && !working.includes(link.processID));
    if (dead.length === 0) return;
    // What cut these has probably cut the idle ones, which would each cost another wait.
    const idle = silent().filter((link) => !inUse.has(link));
    for (const link of [...dead, ...idle]) link.connection.stream.destroy(new Error("Postgres no longer answers."));
    await ask(END_SESSIONS, dead);
  }

  // While Postgres cannot be asked, nothing is known, and a new connection would be no better.
  const timer = setInterval(() => void look().catch(() => undefined), lookMs).unref();
  return () => clearInterval(timer);
}
