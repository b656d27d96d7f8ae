import { setTimeout as sleep } from "node:timers/promises";
import { HEARTBEAT_MS } from "@muster/connector/protocol";
import { openDatabase } from "../../../server/platform/database";
import { allEvents, until } from "../../fixtures/api";
import { startPostgres } from "../../fixtures/postgres";
import { SERVER_CLI, TestServer } from "../../fixtures/server";
import { cpuSecondsOf, peakMegabytes } from "../processes";
import { percentile, type Row } from "../statistics";
import type { LightDevice } from "./device";
import { gather, type Gathering } from "./gather";
import { seedTeam, type Team } from "./people";

/** With two devices a person and four runs a workspace, 5,000 devices are idle. */
const WORKSPACES = 50;
const PEOPLE_EACH = 52;
const EVENTS_PER_SECOND = 10;
const WARM_UP_MS = 3000;
/** Holds everything that recurs: heartbeats, pings, sweeps and the viewers' recheck. */
const STEADY_MS = 2 * HEARTBEAT_MS;

const atMost = (name: string, unit: string, muster: number, limit: number): Row => ({
  name,
  unit,
  muster,
  target: `≤ ${limit} ${unit}`,
  met: muster <= limit,
});

async function seed(databaseUrl: string): Promise<Team[]> {
  const database = await openDatabase({ dataDir: "", databaseUrl });
  const teams = [];
  while (teams.length < WORKSPACES) teams.push(await seedTeam(database.db, `team${teams.length}`, PEOPLE_EACH));
  await database.db.$executeRaw`VACUUM (ANALYZE)`;
  await database.close();
  return teams;
}

/** The devices speak in turn, by the clock, whatever the server does. Returns the way to stop. */
function stream(devices: LightDevice[]): () => void {
  const start = performance.now();
  let sent = 0;
  const timer = setInterval(() => {
    const due = ((performance.now() - start) / 1000) * EVENTS_PER_SECOND * devices.length;
    while (sent < due) devices[sent++ % devices.length]?.say();
  }, 1);
  return () => clearInterval(timer);
}

async function steady({ viewers }: Gathering, serverPid: number, databasePid: number): Promise<Row[]> {
  const sentSoFar = (): number[] => viewers.map(({ show }) => show.sentAt.length);
  const cpu = (): number[] => [serverPid, databasePid].map((pid) => cpuSecondsOf([pid]));
  await sleep(WARM_UP_MS);
  const [before, from] = [cpu(), sentSoFar()];
  await sleep(STEADY_MS);
  const to = sentSoFar();
  const [server = NaN, database = NaN] = cpu().map((used, at) => ((used - (before[at] ?? NaN)) * 1e5) / STEADY_MS);
  await until(() => viewers.every(({ delays }, at) => delays.length >= (to[at] ?? NaN)));
  const delays = viewers.flatMap((viewer, at) => viewer.delays.slice(from[at], to[at]));
  return [
    { name: "Crowd: device to viewer, p50", unit: "ms", muster: percentile(delays, 0.5) },
    atMost("Crowd: device to viewer, p99", "ms", percentile(delays, 0.99), 100),
    { name: "Crowd: the server's CPU", unit: "% of a core", muster: server },
    { name: "Crowd: the database's CPU", unit: "% of a core", muster: database },
  ];
}

async function restartSeconds({ devices, viewers }: Gathering, server: TestServer): Promise<number> {
  const start = performance.now();
  await server.stop();
  const stopped = performance.now();
  await server.launch();
  await until(() => [devices, viewers].every((clients) => clients.every(({ backAt }) => backAt > stopped)));
  return (performance.now() - start) / 1000;
}

/** Ends the runs, and fails unless every event that was sent is stored, and was seen in order by each of its viewers. */
async function countEvents({ runs, viewers }: Gathering): Promise<number> {
  for (const { device } of runs) device.record({ type: "end", status: "completed", output: "Done." });
  await until(() => viewers.every(({ hasSeenEnd }) => hasSeenEnd));
  if (!viewers.every(({ isInOrder, delays, show }) => isInOrder && delays.length === show.sentAt.length)) {
    throw new Error("An event was lost, repeated or reordered.");
  }
  let total = 0;
  for (const { account, runId, device } of runs) {
    const stored = (await allEvents(account, runId)).filter(({ type }) => type === "text").length;
    if (stored !== device.sentAt.length) throw new Error(`${device.sentAt.length} events were sent, ${stored} stored.`);
    total += stored;
  }
  return total;
}

/** 5,000 idle devices, 200 streaming runs and 500 viewers on one server with Postgres, which is then restarted. */
export async function crowd(): Promise<Row[]> {
  const postgres = await startPostgres();
  const teams = await seed(postgres.url);
  const server = await TestServer.start({ DATABASE_URL: postgres.url }, SERVER_CLI, []);
  const all: Gathering = { devices: [], runs: [], viewers: [] };
  try {
    for (const team of teams) {
      const { devices, runs, viewers } = await gather(server.url, team);
      all.devices.push(...devices);
      all.runs.push(...runs);
      all.viewers.push(...viewers);
    }
    const stopStreaming = stream(all.runs.map(({ device }) => device));
    const rows = await steady(all, server.pid ?? NaN, postgres.pid ?? NaN);
    const peakBefore = peakMegabytes(server.pid ?? NaN);
    const seconds = await restartSeconds(all, server).finally(stopStreaming);
    const events = await countEvents(all);
    return [
      ...rows,
      atMost("Crowd: the server's peak memory", "MB", Math.max(peakBefore, peakMegabytes(server.pid ?? NaN)), 600),
      atMost("Crowd: all back after a restart", "s", seconds, 30),
      { name: "Crowd: sent, stored and seen", unit: "events", muster: events },
    ];
  } finally {
    for (const client of [...all.devices, ...all.viewers]) client.close();
    await server.stop();
    await postgres.stop();
  }
}
