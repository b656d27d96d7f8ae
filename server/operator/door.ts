import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createReadStream, rmSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { resetPassword } from "../features/accounts/security";
import type { Services } from "../platform/context";
import type { Database } from "../platform/database";
import { dumpTo } from "../platform/database/backup/dump";
import { describeError } from "../platform/database/describe-error";
import { AppError } from "../platform/errors";
import { hashSecret, newSecret } from "../platform/secrets";

export const Door = z.object({ port: z.int(), secret: z.string() });

export function doorFile(dataDir: string): string {
  return join(dataDir, "operator.json");
}

const OUTGOING = "outgoing-";

/** The backup goes through a file, so that a slow reader does not hold up the database. */
async function sendBackup({ config }: Services, { pool }: Database, response: ServerResponse): Promise<void> {
  const file = join(config.dataDir, `${OUTGOING}${randomUUID()}.backup`);
  const abandoned = new AbortController();
  response.once("close", () => abandoned.abort());
  try {
    await dumpTo(pool, file, abandoned.signal);
    await pipeline(createReadStream(file), response);
  } finally {
    await rm(file, { force: true });
  }
}

/** What a server was writing when it was killed. */
async function dropOutgoing(dataDir: string): Promise<void> {
  for (const name of await readdir(dataDir)) if (name.startsWith(OUTGOING)) await rm(join(dataDir, name));
}

async function sendNewPassword({ db, bus }: Services, email: string, response: ServerResponse): Promise<void> {
  const { password, endedSessions } = await resetPassword(db, email);
  for (const id of endedSessions) bus.revokeCredential(id);
  response.end(password);
}

/**
 * Lets `muster` commands reach the embedded database, which the running server holds alone. It listens on a loopback
 * port of its own, which no proxy forwards, for those who can read the data folder. Returns the way to close it.
 */
export async function openOperatorDoor(services: Services, database: Database): Promise<() => void> {
  await dropOutgoing(services.config.dataDir);
  const secret = newSecret();
  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (hashSecret(request.headers.authorization ?? "") !== hashSecret(secret)) {
      throw new AppError("FORBIDDEN", "Wrong secret.");
    }
    if (request.url === "/backup") await sendBackup(services, database, response);
    else await sendNewPassword(services, await text(request), response);
  }
  const http = createServer((request, response) => {
    answer(request, response).catch((error: unknown) => {
      if (!(error instanceof AppError)) services.log.error(error, "An operator's command failed");
      if (response.headersSent) response.destroy();
      else response.writeHead(400).end(describeError(error));
    });
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  const file = doorFile(services.config.dataDir);
  await writeFileAtomic(file, JSON.stringify({ port: (http.address() as AddressInfo).port, secret }), { mode: 0o600 });
  return () => {
    rmSync(file, { force: true });
    http.close();
  };
}
