import { setTimeout as sleep } from "node:timers/promises";
import { cpuSecondsOf } from "./processes";

const EVENT_CHARS = 200;
const FILLER = " The quick brown fox jumps over the lazy dog.".repeat(5);

/** An event's text begins with its index. */
export const eventText = (index: number): string => `${index}${FILLER}`.slice(0, EVENT_CHARS);

/** Each stream's `events` go as fast as `inFlight` unseen ones allow, or else at `perSecond`. */
export type Load = { streams: number; events: number } & ({ inFlight: number } | { perSecond: number });

/** One stream from a device to a viewer. */
export interface Channel {
  send(text: string): void;
  onSeen(listener: (texts: string[]) => void): void;
  /** Ends the stream, and counts its stored events. */
  close(): Promise<number>;
}

/** Either side of the comparison. */
export interface Contender {
  /** The processes that these started count too. */
  serverPids: number[];
  open(streams: number): Promise<Channel[]>;
}

export interface Played {
  rate: number;
  cpuMsPerThousand: number;
  delays: number[];
}

/** Sends one stream's events, and resolves with each one's delay when the viewer has seen them all, in order. */
function play(load: Load, channel: Channel): Promise<number[]> {
  const sentAt: number[] = [];
  const delays: number[] = [];
  const sendUpTo = (count: number): void => {
    while (sentAt.length < Math.min(Math.floor(count), load.events)) {
      const text = eventText(sentAt.length);
      sentAt.push(performance.now());
      channel.send(text);
    }
  };
  async function pace(perSecond: number): Promise<void> {
    for (const start = performance.now(); sentAt.length < load.events;) {
      await sleep(1);
      sendUpTo(((performance.now() - start) * perSecond) / 1000);
    }
  }
  return new Promise((resolve, reject) => {
    channel.onSeen((texts) => {
      const now = performance.now();
      for (const text of texts) {
        if (parseInt(text) !== delays.length) reject(new Error("An event was lost, repeated or reordered."));
        delays.push(now - (sentAt[delays.length] ?? NaN));
      }
      if (delays.length === load.events) resolve(delays);
      else if ("inFlight" in load) sendUpTo(delays.length + load.inFlight);
    });
    if ("inFlight" in load) sendUpTo(load.inFlight);
    else void pace(load.perSecond);
  });
}

/** Fails unless as many events were seen, and stored, as were sent. */
export async function playLoad(contender: Contender, load: Load): Promise<Played> {
  const channels = await contender.open(load.streams);
  const cpuBefore = cpuSecondsOf(contender.serverPids);
  const start = performance.now();
  const delays = (await Promise.all(channels.map((channel) => play(load, channel)))).flat();
  const rate = delays.length / ((performance.now() - start) / 1000);
  const cpuMsPerThousand = ((cpuSecondsOf(contender.serverPids) - cpuBefore) * 1e6) / delays.length;
  for (const channel of channels) {
    const stored = await channel.close();
    if (stored !== load.events) throw new Error(`${load.events} events were sent, and ${stored} stored.`);
  }
  return { rate, cpuMsPerThousand, delays };
}
