import { once } from "node:events";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { request } from "../platform/http";
import { type Caller, createCaller } from "../protocol";
import { ConnectorError } from "../state/errors";
import type { Home } from "../state/home";
import { ensureDaemon } from "./launch";
import { SocketAddress } from "./local/address";
import { LOCAL_CALLS } from "./local/calls";
import { isStopped } from "./local/client";
import { exchangeFrames, FRAME_PROTOCOL } from "./local/frames";

const TRIES = 50;
const PAUSE_MS = 200;

type Send = (name: string, input: unknown) => Promise<unknown>;

function hungUp(): ConnectorError {
  return new ConnectorError("stopped", "The daemon keeps hanging up. Restart it: agent-connector down, then up");
}

/** The socket keeps the process alive only while a call is under way. */
async function connect(home: Home, onClose: () => void): Promise<Send> {
  await ensureDaemon(home);
  const headers = { connection: "upgrade", upgrade: FRAME_PROTOCOL };
  const outgoing = request({ socketPath: new SocketAddress(home).read() ?? home.root, headers, agent: false }).end();
  const [, socket] = (await once(outgoing, "upgrade").catch(() => Promise.reject(hungUp()))) as [unknown, Socket];
  const calls = new Map<number, { resolve: (reply: unknown) => void; reject: (error: Error) => void }>();
  let count = 0;
  const send = exchangeFrames(socket, ({ number, body }) => {
    calls.get(number)?.resolve(body);
    calls.delete(number);
    if (calls.size === 0) socket.unref();
  });
  socket.once("close", () => {
    onClose();
    for (const { reject } of calls.values()) reject(hungUp());
  });
  return (name, body) =>
    new Promise((resolve, reject) => {
      calls.set(++count, { resolve, reject });
      socket.ref();
      send({ number: count, name, body });
    });
}

function openClient(home: Home): Caller<typeof LOCAL_CALLS> {
  let connection: Promise<Send> | undefined;
  const forget = (): void => (connection = undefined);
  const call = createCaller(LOCAL_CALLS, async (name, input) => {
    connection ??= connect(home, forget).catch((error: unknown) => {
      forget();
      throw error;
    });
    return (await connection)(name, input);
  });
  return async (name, input) => {
    for (let tries = 1; ; tries++) {
      try {
        return await call(name, input);
      } catch (error) {
        if (!isStopped(error) || tries === TRIES) throw error;
        await sleep(PAUSE_MS);
      }
    }
  };
}

const clients = new Map<string, Caller<typeof LOCAL_CALLS>>();

/**
 * This process's one connection to the daemon, which it starts if need be. A call that a daemon leaves unanswered on its
 * way out goes to the next one, so it must be safe to repeat.
 */
export function sharedClient(home: Home): Caller<typeof LOCAL_CALLS> {
  const client = clients.get(home.root) ?? openClient(home);
  clients.set(home.root, client);
  return client;
}
