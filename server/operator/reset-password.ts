import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { Email } from "../features/accounts/schema";
import { resetPassword } from "../features/accounts/security";
import type { Config } from "../platform/config";
import { openDatabase } from "../platform/database";
import { isDataFolderInUse } from "../platform/database/data-folder";
import { StartupError } from "../platform/startup-error";
import { Door, doorFile } from "./door";

async function knock(dataDir: string, email: string): Promise<Response> {
  const { port, secret } = Door.parse(JSON.parse(await readFile(doorFile(dataDir), "utf8")));
  return fetch(`http://127.0.0.1:${port}`, { method: "POST", headers: { authorization: secret }, body: email });
}

async function throughServer(dataDir: string, email: string): Promise<string> {
  const response = await knock(dataDir, email).catch((cause: unknown) => {
    throw new StartupError("The server does not answer. Let it finish starting, and run this beside it, as its user.", {
      cause,
    });
  });
  const text = await response.text();
  if (!response.ok) throw new StartupError(text);
  return text;
}

/** Returns the new password. Works whether or not the server is running. */
export async function resetPasswordOnServer(config: Config, typed: string): Promise<string> {
  const { dataDir } = config;
  const email = Email.safeParse(typed).data;
  if (!email) throw new StartupError(`${typed} is no email address. Give the one that the person signs in with.`);
  if (!config.databaseUrl && !existsSync(dataDir)) {
    throw new StartupError(
      `There is no Muster data in ${dataDir}. Set MUSTER_DATA_DIR or DATABASE_URL as the server has it.`,
    );
  }
  if (isDataFolderInUse(dataDir)) return throughServer(dataDir, email);
  const database = await openDatabase(config);
  try {
    return (await resetPassword(database.db, email)).password;
  } finally {
    await database.close();
  }
}
