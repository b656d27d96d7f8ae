import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Account } from "../fixtures/api";
import type { TestServer } from "../fixtures/server";
import { whileStopped } from "./history";
import type { Hapi } from "./hapi";
import { type Contender, type Load, type Played, playLoad } from "./load";
import { MAX_STREAMS, musterStreams } from "./muster-streams";
import { compare, median, percentile, type Row } from "./statistics";

const ROUNDS = 3;
const WARM_UP: Load = { streams: 1, events: 5000, inFlight: 1000 };
/** Both get the same work. This much keeps the quicker side busy for long enough to be timed. */
const EVENTS = 20_000;

type Rounds = [ours: Played[], theirs: Played[]];

async function byTurns(muster: Contender, hapi: Hapi, load: Load): Promise<Rounds> {
  const rounds: Rounds = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    rounds[0].push(await playLoad(muster, load));
    rounds[1].push(await playLoad(hapi, load));
  }
  return rounds;
}

const rates = (played: Played[]): number[] => played.map(({ rate }) => rate);
const cpu = (played: Played[]): number[] => played.map(({ cpuMsPerThousand }) => cpuMsPerThousand);
const delays = (played: Played[], share: number): number[] => played.map((round) => percentile(round.delays, share));
const better = (a: Played[], b: Played[]): Played[] => (median(rates(a)) > median(rates(b)) ? a : b);

async function throughput(muster: Contender, hapi: Hapi, streams: number): Promise<Row[]> {
  const few = await byTurns(muster, hapi, { streams, events: EVENTS / streams, inFlight: 50 });
  const many = await byTurns(muster, hapi, { streams, events: EVENTS / streams, inFlight: 1000 });
  const [ours, theirs] = [better(few[0], many[0]), better(few[1], many[1])];
  const of = streams === 1 ? "1 stream" : `${streams} streams`;
  return [
    compare(`Stored and seen, ${of}`, "events/s", rates(ours), rates(theirs), { atLeastTimes: 10 }),
    compare(`CPU for 1,000 events, ${of}`, "ms", cpu(ours), cpu(theirs), { atMostTimes: 0.2 }),
  ];
}

/** One small insert through the server's own client, at the pace of the events that it is compared with. */
async function bareCommitMs(server: TestServer): Promise<number> {
  const times: number[] = [];
  await whileStopped(server, async (db) => {
    await db.$executeRaw`CREATE TABLE bare (text text)`;
    while (times.length < 300) {
      await sleep(10);
      const start = performance.now();
      await db.$executeRaw`INSERT INTO bare VALUES (${randomUUID()})`;
      times.push(performance.now() - start);
    }
    await db.$executeRaw`DROP TABLE bare`;
  });
  return median(times);
}

/** Events from a device to a viewer, on Muster and on HAPI by turns. */
export async function sideBySide(server: TestServer, owner: Account, hapi: Hapi, databasePid?: number): Promise<Row[]> {
  const commitMs = await bareCommitMs(server);
  const muster = await musterStreams(owner, [server.pid ?? NaN, databasePid ?? []].flat());
  try {
    for (const contender of [muster, hapi]) await playLoad(contender, WARM_UP);
    const rows = [...(await throughput(muster, hapi, 1)), ...(await throughput(muster, hapi, MAX_STREAMS))];
    const busy = await byTurns(muster, hapi, { streams: 1, perSecond: 3000, events: 9000 });
    const calm = await byTurns(muster, hapi, { streams: 1, perSecond: 100, events: 300 });
    return [
      ...rows,
      compare("Device to viewer at 3,000 events/s, p99", "ms", delays(busy[0], 0.99), delays(busy[1], 0.99), {
        atMostTimes: 0.5,
      }),
      compare("Device to viewer at 100 events/s, p50", "ms", delays(calm[0], 0.5), delays(calm[1], 0.5), {
        atMost: 2 * commitMs,
      }),
    ];
  } finally {
    await muster.stop();
  }
}
