import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { type IncomingMessage, request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { Config } from "../platform/config";
import type { Backend } from "../platform/database/backend";
import { isDataFolderInUse } from "../platform/database/data-folder";
import { migrationStatus } from "../platform/database/migrate";
import { openBackend } from "../platform/database/open";
import { openPostgres } from "../platform/database/postgres/open";
import { StartupError } from "../platform/startup-error";
import { Door, doorFile } from "./door";

/** Closes a database that Muster has never migrated, and throws. */
async function withData(backend: Backend): Promise<Backend> {
  try {
    if ((await migrationStatus(backend.pool)).applied > 0) return backend;
    throw new StartupError("That database has no Muster data. Set DATABASE_URL as the server has it.");
  } catch (error) {
    await backend.close();
    throw error;
  }
}

/** Opens the database whether or not servers run on it. Undefined for an embedded one that a server holds: `knock`. */
export async function openBeside(config: Config): Promise<Backend | undefined> {
  const { dataDir, databaseUrl } = config;
  if (databaseUrl) return withData(await openPostgres(databaseUrl));
  if (!existsSync(join(dataDir, "database"))) {
    throw new StartupError(
      `There is no Muster data in ${dataDir}. Set MUSTER_DATA_DIR or DATABASE_URL as the server has it.`,
    );
  }
  return isDataFolderInUse(dataDir) ? undefined : withData(await openBackend(config));
}

/** Not `fetch`, which gives up on an answer that takes five minutes. */
async function send(dataDir: string, path: string, body: string): Promise<IncomingMessage> {
  const { port, secret } = Door.parse(JSON.parse(await readFile(doorFile(dataDir), "utf8")));
  const sent = request({ host: "127.0.0.1", port, path, method: "POST", headers: { authorization: secret } }).end(body);
  return ((await once(sent, "response")) as [IncomingMessage])[0];
}

export async function knock({ dataDir }: Config, path: "/backup" | "/password", body = ""): Promise<IncomingMessage> {
  const response = await send(dataDir, path, body).catch((cause: unknown) => {
    throw new StartupError("The server does not answer. Let it finish starting, and run this beside it, as its user.", {
      cause,
    });
  });
  if (response.statusCode !== 200) throw new StartupError(await text(response));
  return response;
}
