import { type Db, openDatabase } from "../../server/platform/database";
import { type Account, invite } from "../fixtures/api";
import type { TestServer } from "../fixtures/server";
import type { Hapi } from "./hapi";
import { everydayReads, LATEST, wholeReads } from "./history-reads";
import { holdUps } from "./hold-ups";
import { playLoad } from "./load";
import { seedAgent, seedHistory, seedLongRun, seedRarities } from "./seed";
import { compare, median, type Row, timesOf } from "./statistics";

/** Enough for both sides' compilers to settle, as they have in a server that is in use. */
const COMPARED_READS = 300;

/** The embedded database admits one process, so the server makes way. */
export async function whileStopped(server: TestServer, change: (db: Db) => Promise<void>): Promise<void> {
  await server.stop();
  const database = await openDatabase({
    dataDir: server.env.MUSTER_DATA_DIR ?? "",
    databaseUrl: server.env.DATABASE_URL,
  });
  await change(database.db).finally(() => database.close());
  await server.launch();
}

/** The times to read the latest 100 of a session's 100,000 messages. */
export async function latestOnPeer(hapi: Hapi): Promise<number[]> {
  await playLoad(hapi, { streams: 1, events: 100_000, inFlight: 1000 });
  return timesOf(() => hapi.page(hapi.latestSession), COMPARED_READS);
}

async function timeReads(
  owner: Account,
  member: Account,
  size: number,
  compared: (name: string, times: number[]) => Row,
): Promise<Row[]> {
  const label = (name: string): string => `${size.toLocaleString("en")} messages: ${name}`;
  const rows = [];
  for (const [name, read] of Object.entries(await everydayReads(owner, member))) {
    if ((await read()) === 0) throw new Error(`${label(name)} found nothing.`);
    if (name === LATEST) rows.push(compared(label(name), await timesOf(read, COMPARED_READS)));
    else rows.push({ name: label(name), muster: median(await timesOf(read)), unit: "ms" });
  }
  for (const [name, read] of Object.entries(await wholeReads(owner))) {
    const start = performance.now();
    if ((await read()) < size / 10) throw new Error(`${label(name)} was cut short.`);
    rows.push({ name: label(name), muster: performance.now() - start, unit: "ms" });
  }
  return rows;
}

/**
 * The median time of each everyday read, through the API, as the history grows to each of `sizes` messages. Then, on the
 * embedded database, how long heavy work on all of it holds up a stream.
 */
export async function history(
  server: TestServer,
  owner: Account,
  sizes: number[],
  peerTimes: number[],
): Promise<Row[]> {
  const isEmbedded = !server.env.DATABASE_URL;
  const compared = (name: string, times: number[]): Row =>
    compare(name, "ms", times, peerTimes, { atMostTimes: isEmbedded ? 0.2 : 0.1 });
  const member = await invite(owner, "Member", "member");
  const rows = [];
  for (const [index, size] of sizes.entries()) {
    await whileStopped(server, async (db) => {
      if (index === 0) await seedAgent(db);
      await seedHistory(db, sizes[index - 1] ?? 0, size);
      if (index === 0) await seedRarities(db);
      await seedLongRun(db, size / 10);
    });
    rows.push(...(await timeReads(owner, member, size, compared)));
  }
  if (!isEmbedded) return rows;
  await server.stop();
  return [...rows, ...(await holdUps(server.env, owner))];
}
