import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { resetPassword } from "../features/accounts/security";
import type { Services } from "../platform/context";
import { AppError } from "../platform/errors";
import { hashSecret, newSecret } from "../platform/secrets";

export const Door = z.object({ port: z.int(), secret: z.string() });

export function doorFile(dataDir: string): string {
  return join(dataDir, "operator.json");
}

async function answer({ db, bus }: Services, secret: string, request: IncomingMessage): Promise<string> {
  if (hashSecret(request.headers.authorization ?? "") !== hashSecret(secret)) {
    throw new AppError("FORBIDDEN", "Wrong secret.");
  }
  const { password, endedSessions } = await resetPassword(db, await text(request));
  for (const id of endedSessions) bus.revokeCredential(id);
  return password;
}

/**
 * Lets `muster reset-password` reach a database that the running server holds alone. It listens on a loopback port
 * of its own, which no proxy forwards, for those who can read the data folder. Returns the way to close it.
 */
export async function openOperatorDoor(services: Services): Promise<() => void> {
  const secret = newSecret();
  const http = createServer((request, response) => {
    answer(services, secret, request).then(
      (password) => response.end(password),
      (error: unknown) => {
        if (!(error instanceof AppError)) services.log.error(error, "A password could not be reset");
        response
          .writeHead(400)
          .end(error instanceof AppError ? error.message : "It failed. The server's log has the cause.");
      },
    );
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  const file = doorFile(services.config.dataDir);
  await writeFileAtomic(file, JSON.stringify({ port: (http.address() as AddressInfo).port, secret }), { mode: 0o600 });
  return () => {
    rmSync(file, { force: true });
    http.close();
  };
}
