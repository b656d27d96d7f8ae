import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { type IncomingMessage, request } from "node:http";
import { json } from "node:stream/consumers";
import { type Caller, createCaller } from "../../protocol";
import type { Home } from "../../state/home";
import { type DaemonStatus, LOCAL_CALLS } from "./calls";

/** Holds the socket's path, which is elsewhere because the home's own path may be too long for a socket. */
export function addressFile(home: Home): string {
  return home.file("daemon.address");
}

export function daemonClient(home: Home): Caller<typeof LOCAL_CALLS> {
  return createCaller(LOCAL_CALLS, async (name, input) => {
    const socketPath = readFileSync(addressFile(home), "utf8");
    const outgoing = request({ socketPath, method: "POST", path: `/${name}`, agent: false }).end(JSON.stringify(input));
    const [response] = (await once(outgoing, "response")) as [IncomingMessage];
    return json(response);
  });
}

/** Only an answer on the socket counts as running: a process id may be a stranger's after a reboot. */
export async function daemonStatus(home: Home): Promise<DaemonStatus | undefined> {
  if (!existsSync(addressFile(home))) return undefined;
  return daemonClient(home)("status", null).catch((error: unknown) => {
    if (["ENOENT", "ECONNREFUSED", "ECONNRESET", "EPIPE"].includes((error as NodeJS.ErrnoException).code ?? ""))
      return undefined;
    throw error;
  });
}
