#!/usr/bin/env node
import { Command } from "commander";
import manifest from "../package.json";
import { startWebApp } from "./http/web-app";
import { type RunningServer, startServer } from "./main";
import { resetPasswordOnServer } from "./operator/reset-password";
import { readConfig } from "./platform/config";
import { AppError } from "./platform/errors";
import { StartupError } from "./platform/startup-error";

const SETTINGS = `
Settings come from the environment:
  PORT                Port to listen on (3000)
  HOST                Address to listen on (127.0.0.1: this machine only)
  PUBLIC_URL          The address that people and devices use, if it is another
  MUSTER_DATA_DIR     Where secrets and the embedded database are kept
  MUSTER_SETUP_TOKEN  The token of the setup link (generated)
  DATABASE_URL        A Postgres 15+ to use instead of the embedded database
  MUSTER_ALLOW_INTERNAL_URLS
                      true lets webhooks and pushes go to private addresses (false)
  LOG_LEVEL           debug, info, warn or error (info)

To sign in through a provider:
  GITHUB_CLIENT_ID, GITHUB_CLIENT_SECRET, and GITHUB_URL for an Enterprise Server
  OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_CLIENT_SECRET, and OIDC_NAME for the button`;

function greet({ url, setupUrl, database, services }: RunningServer): void {
  const kind = database.kind === "embedded" ? "embedded database" : "Postgres";
  const setup = setupUrl ? `\n\nCreate the first owner with this one-time link:\n\n  ${setupUrl}\n` : "";
  console.log(`Muster is running at ${url}\nData: ${services.config.dataDir} (${kind})${setup}`);
}

async function serve(): Promise<void> {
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

const program = new Command("muster")
  .description("Runs the Muster server.")
  .version(manifest.version)
  .addHelpText("after", SETTINGS)
  .action(serve);
program
  .command("reset-password <email>")
  .description("give an account a new password, and print it")
  .action(resetPassword);

await program.parseAsync().catch((error: unknown) => {
  console.error(error instanceof StartupError || error instanceof AppError ? error.message : error);
  process.exit(1);
});
