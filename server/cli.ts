#!/usr/bin/env node
import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { Command } from "commander";
import manifest from "../package.json";
import { keepMemoryLow } from "../connector/platform/idle-memory";
import { startWebApp } from "./http/web-app";
import { type RunningServer, startServer } from "./main";
import { backUp } from "./operator/backup";
import { moveToPostgres } from "./operator/move";
import { resetPasswordOnServer } from "./operator/reset-password";
import { restore } from "./operator/restore";
import { readConfig } from "./platform/config";
import { AppError } from "./platform/errors";
import { StartupError } from "./platform/startup-error";

const SETTINGS = `
Settings come from the environment:
  PORT                Port to listen on (3000)
  HOST                Address to listen on (127.0.0.1: this machine only)
  PUBLIC_URL          The address that people and devices use, if it is another
  MUSTER_DATA_DIR     Where the embedded database and its backups are kept
  MUSTER_SETUP_TOKEN  The token of the setup link (generated)
  DATABASE_URL        A Postgres 15+ to use instead of the embedded database
  REDIS_URL           Lets several servers share that Postgres
  MUSTER_KEEP_EVENTS_DAYS
                      Removes the events of runs older than this (all are kept)
  MUSTER_TRUSTED_PROXIES
                      Whose X-Forwarded-For counts, such as loopback (none)
  MUSTER_METRICS_TOKEN
                      Turns on /metrics, for requests with this bearer token
  MUSTER_REQUESTS_PER_MINUTE
                      API calls of one person, device or run (30000)
  MUSTER_ALLOW_INTERNAL_URLS
                      true lets webhooks and pushes reach private addresses
  LOG_LEVEL           debug, info, warn or error (info)

To sign in through a provider:
  GITHUB_CLIENT_ID, GITHUB_CLIENT_SECRET, and GITHUB_URL for GitHub Enterprise
  OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET, and OIDC_NAME for the button`;

const MOVING = `
Stop the server, and keep its MUSTER_DATA_DIR if it has one. Then:
  DATABASE_URL=postgres://muster@localhost/muster muster move`;

function greet({ url, setupUrl, database, services }: RunningServer): void {
  const data = database.kind === "embedded" ? `${services.config.dataDir} (embedded database)` : "Postgres";
  const setup = setupUrl ? `\n\nCreate the first owner with this one-time link:\n\n  ${setupUrl}\n` : "";
  console.log(`Muster is running at ${url}\nData: ${data}${setup}`);
}

async function serve(): Promise<void> {
  keepMemoryLow();
  const server = await startServer(readConfig(process.env), startWebApp);
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => void server.close().finally(() => process.exit(0)));
  }
  greet(server);
  throw await server.database.failed;
}

async function resetPassword(email: string): Promise<void> {
  const password = await resetPasswordOnServer(readConfig(process.env), email);
  console.log(`New password: ${password}\nThe account is signed out everywhere. Change the password under Settings.`);
}

/** `npm start -- backup FILE` runs in the package's folder, and tells where it was typed. */
function typedPath(file: string): string {
  return resolve(process.env.npm_lifecycle_event === "start" ? (process.env.INIT_CWD ?? "") : "", file);
}

async function backUpTo(file: string, options: { force?: boolean }): Promise<void> {
  const bytes = await backUp(readConfig(process.env), typedPath(file), options);
  console.log(`Wrote ${typedPath(file)} (${Math.ceil(bytes / 1000).toLocaleString("en")} kB).`);
}

async function restoreFrom(file: string): Promise<void> {
  const { takenAt, foreignTables, workspaces } = await restore(readConfig(process.env), typedPath(file));
  const lines = workspaces.flatMap(({ name, credentials }) => [
    `\n${name}`,
    ...credentials.map(({ kind, name, holder }) => `  ${kind.padEnd(10)}${name} (${holder})`),
  ]);
  if (foreignTables.length > 0) console.log(`Left out the tables that are not Muster's: ${foreignTables.join(", ")}`);
  console.log(`Restored the backup of ${new Date(takenAt).toUTCString()}.
Queued runs are cancelled, open approvals expired, automations paused and everyone signed out.
These work again, also if they were revoked after the backup:
${stripVTControlCharacters(lines.join("\n"))}

Start the server. An owner of each workspace is then asked to confirm or revoke them.`);
}

async function move(): Promise<void> {
  const config = readConfig(process.env);
  await moveToPostgres(config);
  console.log(`Copied all data to Postgres. From now on, start the server with this DATABASE_URL.
Everyone signs in again. Devices, tokens, automations and waiting runs carry on.
The embedded database stays as it was, in ${config.dataDir}`);
}

const program = new Command("muster")
  .description("Run the Muster server, and look after its data.")
  .version(manifest.version, "-V, --version", "Show the version")
  .helpOption("-h, --help", "Show this help")
  .helpCommand("help [command]", "Show a command's help")
  .configureOutput({
    outputError: (text, write) =>
      write(text.replace(/^error: (.)/, (_, first: string) => `Error: ${first.toUpperCase()}`)),
  })
  .showHelpAfterError("\nSee the commands and settings: muster --help")
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .addHelpText("after", SETTINGS);
program
  .command("serve")
  .description("Start the server, as muster by itself does")
  .addHelpText("after", SETTINGS)
  .action(serve);
program
  .command("backup")
  .description("Write all data to one file, also while running")
  .argument("<file>", "Where to write it")
  .option("--force", "Replace the file if it exists")
  .showHelpAfterError()
  .action(backUpTo);
program
  .command("restore")
  .description("Load a backup into an empty database")
  .argument("<file>", "A backup, of the embedded database or of Postgres")
  .showHelpAfterError()
  .action(restoreFrom);
program
  .command("move")
  .description("Copy the embedded database into Postgres")
  .addHelpText("after", MOVING)
  .action(move);
program
  .command("reset-password")
  .description("Give an account a new password, and print it")
  .argument("<email>", "The address that it signs in with")
  .showHelpAfterError()
  .action(resetPassword);

const words = process.argv.slice(2);
await program.parseAsync(words.length > 0 ? words : ["serve"], { from: "user" }).catch((error: unknown) => {
  console.error(error instanceof StartupError || error instanceof AppError ? `Error: ${error.message}` : error);
  process.exit(1);
});
