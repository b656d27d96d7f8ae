import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import writeFileAtomic from "write-file-atomic";
import type { Responder } from "../../protocol";
import { ConnectorError } from "../../state/errors";
import type { Home } from "../../state/home";
import { withLock } from "../../state/json-file";
import { addressFile, daemonStatus } from "./client";

/**
 * Becomes the home's one daemon, or throws if it has one. `open` is called once that is certain, and requests wait
 * for it. Returns the function that gives the home up again.
 */
export function serveLocally(home: Home, open: () => Promise<Responder>): Promise<() => void> {
  return withLock(addressFile(home), async () => {
    if (await daemonStatus(home)) throw new ConnectorError("conflict", "The daemon is already running.");
    const respond = await open();
    const server = createServer((request, response) => {
      json(request)
        .then((input) => respond(request.url?.slice(1), input))
        .then((reply) => response.end(JSON.stringify(reply)))
        .catch(() => response.destroy());
    });
    // The folder is made for its owner alone, and that is the socket's access control.
    const folder = mkdtempSync(join(tmpdir(), "agn-"));
    const path = process.platform === "win32" ? join("\\\\?\\pipe", folder) : join(folder, "socket");
    await once(server.listen(path), "listening");
    await writeFileAtomic(addressFile(home), path, { mode: 0o600 });
    return () => {
      rmSync(addressFile(home), { force: true });
      server.close();
      rmSync(folder, { recursive: true, force: true });
    };
  });
}
