import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import type { Responder } from "../../protocol";
import { ConnectorError } from "../../state/errors";
import type { Home } from "../../state/home";
import { withLock } from "../../state/json-file";
import { SocketAddress } from "./address";
import { daemonStatus } from "./client";

/** Becomes the home's one daemon, or throws if it has one. Returns the function that gives the home up again. */
export function serveLocally(home: Home, respond: Responder): Promise<() => void> {
  const address = new SocketAddress(home);
  return withLock(address.pointer, async () => {
    if (await daemonStatus(home)) throw new ConnectorError("conflict", "The daemon is already running.");
    const server = createServer((request, response) => {
      const connection = new AbortController();
      response.once("close", () => response.writableEnded || connection.abort());
      json(request)
        .then((input) => respond(request.url?.slice(1), input, connection.signal))
        .then((reply) => response.end(JSON.stringify(reply)))
        .catch(() => response.destroy());
    });
    const { path, release } = address.claim();
    await once(server.listen(path), "listening");
    return () => {
      server.close();
      release();
    };
  });
}
