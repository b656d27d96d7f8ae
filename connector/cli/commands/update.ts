import { readFileSync } from "node:fs";
import * as z from "zod";
import { ensureDaemon, stopDaemon } from "../../daemon/launch";
import { daemonStatus } from "../../daemon/local/client";
import { Service } from "../../install/service";
import { updateFrom } from "../../install/update";
import manifest from "../../package.json";
import { packageFile } from "../../platform/paths";
import { activePairings, choosePairing } from "../../state/pairings";
import type { Invocation } from "../invocation";
import { mark } from "../terminal";
import { startAsService } from "./service";

export async function update({ home, terminal, options }: Invocation<{ workspace?: string }>): Promise<void> {
  const pairings = activePairings(home);
  const isOneServer = new Set(pairings.map(({ server }) => server)).size === 1 && !options.workspace;
  const { server } = choosePairing(isOneServer ? pairings.slice(0, 1) : pairings, options.workspace);
  const daemon = await daemonStatus(home);
  const working = daemon?.runs.filter(({ status }) => status !== "queued").length;
  if (working) await terminal.confirm(`Updating restarts the daemon, which interrupts its runs (${working}). Go on?`);
  try {
    await terminal.progress(`Updating from ${server}`, () => updateFrom(server, () => stopDaemon(home)));
  } finally {
    if (daemon) await (new Service(home).isInstalled ? startAsService(home) : ensureDaemon(home));
  }
  const installed: unknown = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
  const { version } = z.object({ version: z.string() }).parse(installed);
  terminal.result(
    { from: manifest.version, to: version, server },
    `${mark.good} The connector is now the server's, version ${version}.`,
  );
}
