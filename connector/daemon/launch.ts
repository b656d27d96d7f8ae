import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { configFile } from "../state/config";
import { ConnectorError } from "../state/errors";
import { CLI_PATH, type Home, RUN_VARIABLE } from "../state/home";
import { pairingsFile } from "../state/pairings";
import type { DaemonStatus } from "./local/calls";
import { daemonClient, daemonStatus } from "./local/client";

/** glibc would keep a pool of freed memory for each of Node's threads. */
export const DAEMON_VARIABLES = { MALLOC_ARENA_MAX: "1" };

/** Starts the daemon in the background unless it is running. Returns whether it had to. */
export async function ensureDaemon(home: Home): Promise<boolean> {
  if (await daemonStatus(home)) return false;
  // A broken file is best reported here, where someone is looking.
  configFile(home).read();
  pairingsFile(home).read();

  const crashLog = join(home.folder("logs"), "crash.log");
  const output = openSync(crashLog, "w", 0o600);
  const child = spawn(process.execPath, [CLI_PATH, "up", "--foreground"], {
    cwd: home.root,
    env: { ...process.env, ...DAEMON_VARIABLES, AGENT_CONNECTOR_HOME: home.root, [RUN_VARIABLE]: undefined },
    stdio: ["ignore", "ignore", output, "ipc"],
    detached: true,
    windowsHide: true,
  });
  closeSync(output);
  child.unref();
  // The daemon hangs up when it is ready, or when it ends, as it does if another was quicker.
  await once(child, "disconnect");
  if (await daemonStatus(home)) return true;
  throw new ConnectorError("daemon", `The daemon did not start. ${readFileSync(crashLog, "utf8").trim()}`);
}

/** Returns whether it was running. */
export async function stopDaemon(home: Home): Promise<boolean> {
  if (!(await daemonStatus(home))) return false;
  await daemonClient(home)("stop", null);
  return true;
}

/** Has a running daemon take up changed settings. */
export async function reloadDaemon(home: Home, { discover = false } = {}): Promise<DaemonStatus | undefined> {
  return (await daemonStatus(home)) && daemonClient(home)("reload", { discover });
}
