import { setTimeout as sleep } from "node:timers/promises";
import { acp } from "../../connector/catalog/own-program";
import { serveDaemon } from "../../connector/daemon/serve";
import type { Driver, Turn } from "../../connector/drivers/session";
import { createAgent } from "../../connector/state/agents";
import { configFile } from "../../connector/state/config";
import { Home } from "../../connector/state/home";
import { type Account, allEvents, newThread, until } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import { TestViewer } from "../fixtures/viewer";
import { latencyRows, percentile, type Row } from "./statistics";

const MAX_STREAMS = 20;
const EVENT_CHARS = 200;
const FILLER = " The quick brown fox jumps over the lazy dog.".repeat(5);
const ROUNDS = 3;

/** Events go as fast as `inFlight` unseen ones allow, or else at `perSecond`. */
type Load = { streams: number; events: number } & ({ inFlight: number } | { perSecond: number });

interface Stream {
  turn: Turn;
  finish: () => void;
}

/** An agent whose turns the benchmark plays itself, so that the clock starts where events enter the runner. */
function puppetDriver(streams: Map<string, Stream>): Driver {
  const prompt: Awaited<ReturnType<Driver>>["prompt"] = (turn) =>
    new Promise((resolve) => {
      const finish = (): void => {
        resolve({ status: "completed" });
      };
      streams.set(/^You are @(stream-\d+)/.exec(turn.text)?.[1] ?? "", { turn, finish });
    });
  return () => Promise.resolve({ id: undefined, resumed: false, alive: true, prompt, close: () => Promise.resolve() });
}

/** Sends one stream's events, and resolves with each one's delay when the viewer has seen them all, in order. */
function play(load: Load, viewer: TestViewer, runId: string, { turn }: Stream): Promise<number[]> {
  const sentAt: number[] = [];
  const delays: number[] = [];
  const sendUpTo = (count: number): void => {
    while (sentAt.length < Math.min(count, load.events)) {
      const text = `${sentAt.length}${FILLER}`.slice(0, EVENT_CHARS);
      sentAt.push(performance.now());
      turn.emit({ type: "text", text });
    }
  };
  async function pace(perSecond: number): Promise<void> {
    for (const start = performance.now(); sentAt.length < load.events;) {
      await sleep(1);
      sendUpTo(((performance.now() - start) * perSecond) / 1000);
    }
  }
  return new Promise((resolve, reject) => {
    viewer.socket.on("events", (batch) => {
      if (batch.runId !== runId) return;
      const now = performance.now();
      for (const event of batch.events) {
        if (event.type !== "text") continue;
        if (parseInt(event.text) !== delays.length) reject(new Error("An event was lost, repeated or reordered."));
        delays.push(now - (sentAt[delays.length] ?? NaN));
      }
      if (delays.length === load.events) resolve(delays);
      else if ("inFlight" in load) sendUpTo(delays.length + load.inFlight);
    });
    if ("inFlight" in load) sendUpTo(load.inFlight);
    else void pace(load.perSecond);
  });
}

async function run(
  owner: Account,
  streams: Map<string, Stream>,
  load: Load,
): Promise<{ rate: number; delays: number[] }> {
  const thread = await newThread(owner);
  const viewer = await TestViewer.open(owner, [thread.id]);
  const runs = [];
  streams.clear();
  for (let index = 0; index < load.streams; index++) {
    const runId = await thread.post(`@stream-${index} go`);
    runs.push({ runId, stream: await until(() => streams.get(`stream-${index}`)) });
  }
  const start = performance.now();
  const delays = (await Promise.all(runs.map(({ runId, stream }) => play(load, viewer, runId, stream)))).flat();
  const rate = delays.length / ((performance.now() - start) / 1000);
  for (const { runId, stream } of runs) {
    stream.finish();
    await viewer.ended(runId);
    const stored = (await allEvents(owner, runId)).filter(({ type }) => type === "text").length;
    if (stored !== load.events) throw new Error(`${load.events} events were sent, and ${stored} stored.`);
  }
  viewer.socket.close();
  return { rate, delays };
}

/** Runs the real daemon in this process, with its runner, redaction, journal and uplink. */
export async function streaming(owner: Account): Promise<Row[]> {
  const device = new TestDevice();
  const deviceId = await device.pair(owner);
  await device.stop();
  const home = new Home(device.connectorHome);
  await configFile(home).update((config) => (config.maxRuns = MAX_STREAMS));
  for (let index = 0; index < MAX_STREAMS; index++) {
    const name = `stream-${index}`;
    await createAgent(home, { name, type: acp.type, command: ["puppet"], workspaces: { [deviceId]: name } });
  }
  const streams = new Map<string, Stream>();
  acp.driver = puppetDriver(streams);
  // The daemon looks for agent CLIs on its PATH, and must not find this machine's.
  const { PATH } = process.env;
  process.env.PATH = device.bin;
  const daemon = await serveDaemon(home, () => undefined);
  await until(async () => (await owner.api.agents.list.query({ workspace: owner.workspace })).items.length > 0);

  const rows: Row[] = [];
  for (const [count, inFlight, total] of [
    [1, 50, 30_000],
    [1, 1000, 100_000],
    [MAX_STREAMS, 50, 100_000],
    [MAX_STREAMS, 1000, 100_000],
  ] as const) {
    const rates = [];
    for (let round = 0; round < ROUNDS; round++) {
      rates.push((await run(owner, streams, { streams: count, inFlight, events: total / count })).rate);
    }
    rows.push({
      name: `Stored and seen, ${count} × ${inFlight} in flight`,
      value: percentile(rates, 0.5),
      unit: "events/s",
    });
  }
  for (const perSecond of [100, 3000]) {
    const { delays } = await run(owner, streams, { streams: 1, perSecond, events: perSecond * 5 });
    rows.push(...latencyRows(`Runner to viewer at ${perSecond} events/s`, delays));
  }
  await daemon.stop();
  process.env.PATH = PATH;
  return rows;
}
