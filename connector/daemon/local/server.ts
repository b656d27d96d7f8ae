import { once, setMaxListeners } from "node:events";
import type { Duplex } from "node:stream";
import { json } from "node:stream/consumers";
import { createServer } from "../../platform/http";
import type { Responder } from "../../protocol";
import { ConnectorError } from "../../state/errors";
import type { Home } from "../../state/home";
import { withLock } from "../../state/json-file";
import { SocketAddress } from "./address";
import { daemonStatus } from "./client";
import { exchangeFrames, FRAME_PROTOCOL } from "./frames";

function serveFrames(socket: Duplex, respond: Responder): void {
  const connection = new AbortController();
  setMaxListeners(0, connection.signal);
  socket.once("close", () => connection.abort());
  const send = exchangeFrames(socket, ({ number, name, body }) => {
    void respond(name, body, connection.signal).then((reply) => send({ number, body: reply }));
  });
  socket.write(`HTTP/1.1 101 Switching Protocols\r\nConnection: upgrade\r\nUpgrade: ${FRAME_PROTOCOL}\r\n\r\n`);
}

/** Becomes the home's one daemon, or throws if it has one. Returns the function that gives the home up again. */
export function serveLocally(home: Home, respond: Responder): Promise<() => void> {
  const address = new SocketAddress(home);
  return withLock(address.pointer, async () => {
    if (await daemonStatus(home)) throw new ConnectorError("conflict", "The daemon is already running.");
    const server = createServer((request, response) => {
      const connection = new AbortController();
      response.once("close", () => {
        if (!response.writableEnded) connection.abort();
      });
      json(request)
        .then((input) => respond(request.url?.slice(1), input, connection.signal))
        .then((reply) => response.end(JSON.stringify(reply)))
        .catch(() => response.destroy());
    });
    server.on("upgrade", (_request, socket: Duplex) => serveFrames(socket, respond));
    const { path, release } = address.claim();
    await once(server.listen(path), "listening");
    return () => {
      server.close();
      release();
    };
  });
}
