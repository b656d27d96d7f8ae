import type { AutopilotView, Launch } from "../../../autopilot/calls";
import { Folder, type Settings } from "../../../autopilot/config/folder";
import { wayOutOf } from "../../../autopilot/logs";
import { toolsInOrder } from "../../../autopilot/round/clis";
import { readState } from "../../../autopilot/state";
import { timeOf } from "../../../autopilot/wording";
import { daemonClient, isStopped } from "../../../daemon/local/client";
import { Service } from "../../../install/service";
import { JobRecords } from "../../../jobs/records";
import { ConnectorError, messageOf } from "../../../state/errors";
import type { Home } from "../../../state/home";
import { activePairings, choosePairing } from "../../../state/pairings";
import { parseCount } from "../../arguments";
import type { Invocation } from "../../invocation";
import { hint, mark } from "../../terminal";
import { cliName, command, EXIT_CODES, reachDaemon, tokenVariable } from "./common";
import { isOver, Narrator } from "./follow";

interface RunFlags {
  config?: string;
  once?: boolean;
  cliOrder?: string[];
  onlyCli?: string;
  interactiveCli?: string;
  interactiveMaxTurns?: string;
  tokenEnv?: string;
  detach?: boolean;
  workspace?: string;
  local?: boolean;
}

type Result = Pick<AutopilotView, "status" | "lastReport">;

const GOES_ON = "The loop goes on in the background. To stop it: agent-connector autopilot pause";
const NO_SERVICE = "For it to survive a reboot: agent-connector service install";

function launchOptionsOf(home: Home, settings: Settings, flags: RunFlags): Pick<Launch, "choices" | "interactive"> {
  const { onlyCli, interactiveCli, interactiveMaxTurns = "1", workspace, local } = flags;
  const given = (onlyCli === undefined ? flags.cliOrder : [onlyCli])?.map(cliName);
  const inTerminal = interactiveCli === undefined ? undefined : cliName(interactiveCli);
  const cliOrder =
    inTerminal && !given ? [inTerminal, ...toolsInOrder(settings, given).map(({ name }) => name)] : given;
  const deviceId = workspace === undefined ? undefined : choosePairing(activePairings(home), workspace).deviceId;
  return {
    choices: { cliOrder, deviceId, local, tokenEnv: tokenVariable(flags.tokenEnv) },
    interactive: inTerminal
      ? { cli: inTerminal, turns: parseCount("--interactive-max-turns", interactiveMaxTurns) }
      : undefined,
  };
}

function exitCodeOf({ status: { pause }, lastReport }: AutopilotView): number {
  if (pause) return (EXIT_CODES as Record<string, number>)[pause.cause] ?? EXIT_CODES.paused;
  return lastReport?.status === "interrupted" ? 130 : 0;
}

/** Ctrl-C cancels a single round, and leaves a loop to the daemon. */
async function follow(
  home: Home,
  config: string,
  narrator: Narrator,
  first: AutopilotView,
  once: boolean,
): Promise<AutopilotView> {
  const call = daemonClient(home);
  let seen = first;
  process.on("SIGINT", () => {
    if (narrator.hasLent) return;
    if (once && new JobRecords(home).cancel(seen.status.runId ?? "")) return;
    narrator.say(GOES_ON);
    process.exit(130);
  });
  const leaving = new AbortController();
  void daemonClient(home, leaving.signal)("attendAutopilot", { config }).catch(() => undefined);
  try {
    let told = 0;
    while (!isOver(seen, once)) {
      if (seen.turn) await call("endAutopilotTurn", { config, started: await narrator.lend(seen.turn) });
      const next = seen.status.nextRoundAt ?? seen.status.pause?.resumesAt ?? told;
      narrator.catchUp();
      if (next !== told) narrator.say(`The next round is at ${timeOf(next)}.`);
      told = next;
      seen = await call("watchAutopilot", { config, version: seen.version });
    }
  } catch (error) {
    if (!isStopped(error)) throw error;
    throw new ConnectorError(
      "stopped",
      "The daemon has stopped. Nothing is lost; to go on: agent-connector autopilot run",
    );
  } finally {
    leaving.abort();
  }
  narrator.catchUp();
  if (seen.status.pause) narrator.say(wayOutOf(seen.status.pause));
  process.exitCode = exitCodeOf(seen);
  return seen;
}

async function narrated(
  { terminal }: Invocation,
  folder: Folder,
  work: (narrator: Narrator) => Promise<AutopilotView>,
): Promise<Result> {
  const narrator = new Narrator(terminal, folder);
  try {
    const { status, lastReport } = await work(narrator);
    return { status, lastReport };
  } catch (error) {
    narrator.note(`Error: ${messageOf(error)}`);
    throw error;
  } finally {
    narrator.close();
  }
}

export function launch(invocation: Invocation<RunFlags>): Promise<Result> {
  const { home, options } = invocation;
  const folder = Folder.at(options.config);
  const { once = false, detach } = options;
  return narrated(invocation, folder, async (narrator) => {
    const settings = folder.settings();
    const launchOptions = launchOptionsOf(home, settings, options);
    const state = readState(folder);
    const tokenEnv = launchOptions.choices.tokenEnv ?? (state?.loop === "on" ? state.choices.tokenEnv : undefined);
    const { call, ...rest } = await reachDaemon(home, folder, tokenEnv ?? settings.token_env);
    const first = await call("launchAutopilot", { ...rest, ...launchOptions, once });
    if (!once) narrator.say(detach ? GOES_ON : "The loop is on. Ctrl-C leaves it running in the background.");
    if (!once && !new Service(home).isInstalled) narrator.say(NO_SERVICE);
    return detach ? first : follow(home, rest.config, narrator, first, once);
  });
}

export const run = command<RunFlags>(async (invocation) => invocation.terminal.result(await launch(invocation)));

export const pause = command<RunFlags>(async ({ home, terminal, options }) => {
  const { call, config } = await reachDaemon(home, Folder.at(options.config), undefined);
  terminal.result(
    { status: (await call("haltAutopilot", { config })).status },
    `${mark.good} Paused. To go on: ${hint("autopilot resume")}`,
  );
});

/** With no loop on, it stays for the round that a hold or a refused push left open. */
export const resume = command<{ config?: string; accept?: boolean; drop?: boolean }>(async (invocation) => {
  const { home, terminal, options } = invocation;
  const folder = Folder.at(options.config);
  const state = readState(folder);
  const tokenEnv = state?.choices.tokenEnv ?? folder.settings().token_env;
  const result = await narrated(invocation, folder, async (narrator) => {
    const { call, ...rest } = await reachDaemon(home, folder, tokenEnv);
    const decision = (["accept", "drop"] as const).find((flag) => options[flag]);
    const first = await call("continueAutopilot", { ...rest, decision });
    narrator.catchUp();
    if (!state?.pause) narrator.say("It is not paused.");
    if (state?.loop === "on") {
      narrator.say("The loop goes on in the background. To follow it: agent-connector autopilot run");
      return first;
    }
    if (first.status.runId) return follow(home, rest.config, narrator, first, true);
    narrator.say("No loop is on. To start one: agent-connector autopilot run");
    return first;
  });
  terminal.result(result);
});
