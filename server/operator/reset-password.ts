import { text } from "node:stream/consumers";
import { Email } from "../features/accounts/schema";
import { resetPassword } from "../features/accounts/security";
import type { Config } from "../platform/config";
import { prepareDatabase } from "../platform/database";
import { migrationStatus } from "../platform/database/migrate";
import { StartupError } from "../platform/startup-error";
import { knock, openBeside } from "./reach";

/** Returns the new password. Works whether or not the server is running. */
export async function resetPasswordOnServer(config: Config, typed: string): Promise<string> {
  const email = Email.safeParse(typed).data;
  if (!email) throw new StartupError(`${typed} is no email address. Give the one that the person signs in with.`);
  const backend = await openBeside(config);
  if (!backend) return text(await knock(config, "/password", email));
  // Only a server, which holds the lock, may upgrade Postgres.
  if (config.databaseUrl && (await migrationStatus(backend.pool)).pending > 0) {
    await backend.close();
    throw new StartupError("The database is that of an older Muster. Upgrade the server first, or use its version.");
  }
  const database = await prepareDatabase(backend, config);
  try {
    return (await resetPassword(database.db, email)).password;
  } finally {
    await database.close();
  }
}
