import { ensureDaemon, reloadDaemon, stopDaemon } from "../../daemon/launch";
import { daemonStatus } from "../../daemon/local/client";
import { rememberPath } from "../../state/search-path";
import type { Invocation } from "../invocation";
import { mark } from "../terminal";
import { status } from "./status";

async function stayInForeground({ home, terminal }: Invocation): Promise<void> {
  const { keepMemoryLow } = await import("../../platform/idle-memory");
  keepMemoryLow();
  const { serveDaemon } = await import("../../daemon/serve");
  const daemon = await serveDaemon(home, () => process.exit(0)).catch((error: unknown) => {
    // What it has opened so far would keep the process alive.
    setImmediate(() => process.exit(1));
    throw error;
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => void daemon.stop());
  terminal.result({ running: true, pid: process.pid }, `${mark.good} The daemon is running. Stop it with Ctrl-C.`);
  // Tells the command that launched this one that it is ready.
  if (process.connected) process.disconnect?.();
}

export async function up(invocation: Invocation<{ foreground?: boolean }>): Promise<void> {
  const { home, options } = invocation;
  // Finding one running is no failure, or a service manager would keep trying.
  if (options.foreground) return (await daemonStatus(home)) ? status(invocation) : stayInForeground(invocation);
  await rememberPath(home);
  await ensureDaemon(home);
  await reloadDaemon(home, { discover: true });
  return status(invocation);
}

export async function down({ home, terminal }: Invocation): Promise<void> {
  const wasRunning = await stopDaemon(home);
  terminal.result(
    { running: false, wasRunning },
    wasRunning ? `${mark.good} Stopped the daemon.` : "The daemon is not running.",
  );
}
