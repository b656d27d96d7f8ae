import type { Redis } from "ioredis";
import type { Logger } from "pino";
import { describeError } from "./database/describe-error";
import { StartupError } from "./startup-error";

const ANSWER_MS = 3000;
const RETRY_MS = 250;

/** What several servers pass hints and count attempts through. Nothing in it needs to last. */
export interface Relay {
  /** Fails at once while Redis is away, so that nothing piles up or waits for it. */
  commands: Redis;
  subscriptions: Redis;
  /** Begins every key and channel, so that installations can share a Redis. */
  prefix: string;
  close(): void;
}

export async function connectRelay(url: string, prefix: string, log: Logger): Promise<Relay> {
  const { Redis } = await import("ioredis");
  const options = { lazyConnect: true, protocol: 2, socketTimeout: ANSWER_MS, retryStrategy: () => RETRY_MS } as const;
  const commands = new Redis(url, {
    ...options,
    enableOfflineQueue: false,
    autoResendUnfulfilledCommands: false,
    maxRetriesPerRequest: 0,
  });
  const subscriptions = new Redis(url, { ...options, maxRetriesPerRequest: null });
  const clients = [commands, subscriptions];
  const close = (): void => clients.forEach((client) => client.disconnect());

  let cause: unknown;
  for (const client of clients) client.on("error", (error) => (cause = error));
  await Promise.all(clients.map((client) => client.connect())).catch((error: unknown) => {
    close();
    throw new StartupError(
      `Cannot use the Redis at ${new URL(url).host} (${describeError(cause ?? error)}). Start it, or correct REDIS_URL.`,
    );
  });
  const watch = (): void => {
    commands.once("reconnecting", () => {
      log.warn("Redis is out of reach. Nothing is lost, but news from other servers is late until it is back.");
      commands.once("ready", () => {
        log.info("Redis is back.");
        watch();
      });
    });
  };
  watch();
  return { commands, subscriptions, prefix, close };
}
