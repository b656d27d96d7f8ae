import { ensureDaemon } from "../../daemon/launch";
import { daemonClient, daemonStatus } from "../../daemon/local/client";
import type { Invocation } from "../invocation";
import { mark } from "../terminal";
import { status } from "./status";

async function stayInForeground({ home, terminal }: Invocation): Promise<void> {
  const { serveDaemon } = await import("../../daemon/serve");
  const daemon = await serveDaemon(home, () => process.exit(0));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => void daemon.stop());
  terminal.result({ running: true, pid: process.pid }, `${mark.good} The daemon is running. Stop it with Ctrl-C.`);
  // Tells the command that launched this one that it is ready.
  if (process.connected) process.disconnect();
}

export async function up(invocation: Invocation<{ foreground?: boolean }>): Promise<void> {
  if (invocation.options.foreground) return stayInForeground(invocation);
  await ensureDaemon(invocation.home);
  await daemonClient(invocation.home)("reload", { discover: true });
  return status(invocation);
}

export async function down({ home, terminal }: Invocation): Promise<void> {
  const wasRunning = (await daemonStatus(home)) !== undefined;
  if (wasRunning) await daemonClient(home)("stop", null);
  terminal.result(
    { running: false, wasRunning },
    wasRunning ? `${mark.good} Stopped the daemon.` : "The daemon is not running.",
  );
}
