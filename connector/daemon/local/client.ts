import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import { request } from "../../platform/http";
import { type Caller, createCaller } from "../../protocol";
import { ConnectorError } from "../../state/errors";
import type { Home } from "../../state/home";
import { SocketAddress } from "./address";
import { type DaemonStatus, LOCAL_CALLS } from "./calls";

const STATUS_TIMEOUT_MS = 15_000;
const NOBODY_THERE = ["ENOENT", "ECONNREFUSED", "ECONNRESET", "EPIPE"];

function notRunning(): ConnectorError {
  return new ConnectorError("stopped", "The daemon is not running. Start it: agent-connector up");
}

export function isStopped(error: unknown): boolean {
  return error instanceof Error && "code" in error && error.code === "stopped";
}

export function daemonClient(home: Home, hangUp?: AbortSignal): Caller<typeof LOCAL_CALLS> {
  return createCaller(LOCAL_CALLS, async (name, input) => {
    const socketPath = new SocketAddress(home).read();
    if (!socketPath) throw notRunning();
    const signal = name === "status" ? AbortSignal.timeout(STATUS_TIMEOUT_MS) : hangUp;
    const outgoing = request({ socketPath, method: "POST", path: `/${name}`, agent: false, signal });
    try {
      const [response] = (await once(outgoing.end(JSON.stringify(input)), "response")) as [IncomingMessage];
      return await json(response);
    } catch (error) {
      if (NOBODY_THERE.includes((error as NodeJS.ErrnoException).code ?? "")) throw notRunning();
      if (!signal?.aborted) throw error;
      throw new ConnectorError(
        "daemon",
        "The daemon does not answer. End its process, which `agent-connector logs` names.",
      );
    }
  });
}

/** Only an answer on the socket counts as running: a process id may be a stranger's after a reboot. */
export function daemonStatus(home: Home): Promise<DaemonStatus | undefined> {
  return daemonClient(home)("status", null).catch((error: unknown) => {
    if (isStopped(error)) return undefined;
    throw error;
  });
}
