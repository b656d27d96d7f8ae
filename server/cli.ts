#!/usr/bin/env node
import { Command } from "commander";
import manifest from "../package.json";
import { startWebApp } from "./http/web-app";
import { type RunningServer, startServer } from "./main";
import { readConfig } from "./platform/config";
import { StartupError } from "./platform/startup-error";

const SETTINGS = `
Settings come from the environment:
  PORT                Port to listen on (3000)
  HOST                Address to listen on (127.0.0.1: this machine only)
  PUBLIC_URL          The address that people and devices use, if it is another
  MUSTER_DATA_DIR     Where secrets and the embedded database are kept
  MUSTER_SETUP_TOKEN  The token of the setup link (generated)
  DATABASE_URL        A Postgres 15+ to use instead of the embedded database
  LOG_LEVEL           debug, info, warn or error (info)`;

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

await new Command("muster")
  .description("Runs the Muster server.")
  .version(manifest.version)
  .addHelpText("after", SETTINGS)
  .action(serve)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(error instanceof StartupError ? error.message : error);
    process.exit(1);
  });
