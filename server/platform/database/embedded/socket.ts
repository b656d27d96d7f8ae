import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { protocol, type PGlite } from "@electric-sql/pglite";
import { RequestReader } from "./requests";

/**
 * Serves PGlite's one session on a Unix socket, to one connection at a time; the next waits until that one has closed.
 * A request runs in the tick in which it arrives and is answered with one write, which pglite-socket does not do.
 * Returns a function that stops serving.
 */
export async function serve(engine: PGlite, socketPath: string): Promise<() => void> {
  const line: Socket[] = [];

  function run(request: Uint8Array): Buffer {
    const parts: Uint8Array[] = [];
    // This runs to its end before it returns. Each part is a view of memory that Postgres is about to reuse.
    void engine.execProtocolRawStream(request, { syncToFs: false, onRawData: (part) => parts.push(part.slice()) });
    return Buffer.concat(parts);
  }

  function attend(socket: Socket): void {
    const reader = new RequestReader();
    socket.on("data", (chunk: Buffer) => {
      for (const request of reader.read(chunk)) socket.write(run(request));
    });
  }

  function leave(socket: Socket): void {
    const place = line.indexOf(socket);
    if (place === -1) return;
    line.splice(place, 1);
    if (place > 0) return;
    if (engine.isInTransaction()) run(protocol.serialize.query("ROLLBACK"));
    // The next connection knows nothing of them, and will use the same names.
    run(protocol.serialize.query("DEALLOCATE ALL"));
    if (line[0]) attend(line[0]);
  }

  const server = createServer((socket) => {
    // "close" follows every error.
    socket.on("error", () => undefined).on("close", () => leave(socket));
    if (line.push(socket) === 1) attend(socket);
  });
  await once(server.listen(socketPath), "listening");

  return () => {
    server.close();
    for (const socket of line.splice(0)) socket.destroy();
  };
}
