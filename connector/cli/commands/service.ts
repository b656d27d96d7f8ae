import { setTimeout as sleep } from "node:timers/promises";
import { stopDaemon } from "../../daemon/launch";
import { daemonStatus } from "../../daemon/local/client";
import { Service } from "../../install/service";
import { ConnectorError } from "../../state/errors";
import type { Home } from "../../state/home";
import { rememberPath } from "../../state/search-path";
import type { Invocation } from "../invocation";
import { hint, mark } from "../terminal";

const START_POLLS = 300;

export async function startAsService(home: Home): Promise<void> {
  await new Service(home).start();
  for (let polls = 0; !(await daemonStatus(home)); polls++) {
    if (polls === START_POLLS) {
      throw new ConnectorError("daemon", "The service did not start. See why with: agent-connector up --foreground");
    }
    await sleep(100);
  }
}

/** A daemon with work in hand is left to it; the service then takes over at the next login. */
export async function setUpService({ home }: Invocation): Promise<{ path: string; supervised: boolean }> {
  await rememberPath(home);
  const path = await new Service(home).install();
  if ((await daemonStatus(home))?.runs.length) return { path, supervised: false };
  await stopDaemon(home);
  await startAsService(home);
  return { path, supervised: true };
}

export async function install(invocation: Invocation): Promise<void> {
  const service = await setUpService(invocation);
  invocation.terminal.result({ installed: true, ...service }, [
    `${mark.good} The daemon will start whenever you log in (${service.path}).`,
    ...(service.supervised
      ? []
      : [`${mark.warning} It has work in hand, so the system takes it over at your next login.`]),
    `A service does not see your shell's variables. Store the keys that agents need with: ${hint("env TYPE --set NAME")}`,
  ]);
}

export async function uninstall({ home, terminal }: Invocation): Promise<void> {
  const service = new Service(home);
  const wasInstalled = service.isInstalled;
  await service.uninstall();
  terminal.result(
    { installed: false, wasInstalled },
    wasInstalled ? `${mark.good} Removed the service.` : "No service is installed.",
  );
}
