import { acp } from "../../connector/catalog/own-program";
import { serveDaemon } from "../../connector/daemon/serve";
import type { Driver, Turn } from "../../connector/drivers/session";
import { createAgent } from "../../connector/state/agents";
import { configFile } from "../../connector/state/config";
import { Home } from "../../connector/state/home";
import { type Account, allEvents, newThread, until } from "../fixtures/api";
import { TestDevice } from "../fixtures/device";
import { TestViewer } from "../fixtures/viewer";
import type { Channel, Contender } from "./load";

export const MAX_STREAMS = 20;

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

async function openChannels(owner: Account, streams: Map<string, Stream>, count: number): Promise<Channel[]> {
  const thread = await newThread(owner);
  const viewer = await TestViewer.open(owner, [thread.id]);
  const channels: Channel[] = [];
  streams.clear();
  for (let index = 0; index < count; index++) {
    const runId = await thread.post(`@stream-${index} go`);
    const { turn, finish } = await until(() => streams.get(`stream-${index}`));
    channels.push({
      send: (text) => turn.emit({ type: "text", text }),
      onSeen(listener) {
        viewer.socket.on("events", (batch) => {
          if (batch.runId === runId)
            listener(batch.events.flatMap((event) => (event.type === "text" ? event.text : [])));
        });
      },
      async close() {
        finish();
        await viewer.ended(runId);
        if (index === count - 1) viewer.socket.close();
        return (await allEvents(owner, runId)).filter(({ type }) => type === "text").length;
      },
    });
  }
  return channels;
}

/** Runs the real daemon in this process, with its runner, redaction, journal and uplink. */
export async function musterStreams(
  owner: Account,
  serverPids: number[],
): Promise<Contender & { stop(): Promise<void> }> {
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
  return {
    serverPids,
    open: (count) => openChannels(owner, streams, count),
    async stop() {
      await daemon.stop();
      process.env.PATH = PATH;
    },
  };
}
