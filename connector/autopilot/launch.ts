import type { Pause } from "../protocol";
import { ConnectorError } from "../state/errors";
import type { Launch } from "./calls";
import { wayOutOf } from "./logs";
import type { Pilot } from "./pilot";
import { terminalCommandOf, usableClis } from "./round/clis";
import { forgetInit } from "./round/init";
import { TerminalSeat } from "./round/terminal";
import { charterFor, clisFor } from "./workshop";

/** A new `autopilot run` finds out for itself whether these still hold. */
const RETRIED: Pause["cause"][] = ["config", "token", "no_cli", "offline", "quota", "cap"];

/** What `autopilot run` does. It changes nothing unless a round could begin. */
export function launch(pilot: Pilot, { choices, ambient, once, interactive }: Launch): void {
  const { state, ledger, folder, services } = pilot;
  if (state.pause && !RETRIED.includes(state.pause.cause)) {
    throw new ConnectorError("paused", `It is paused. ${state.pause.reason}\n${wayOutOf(state.pause)}`);
  }
  const charter = charterFor(folder, choices, ambient);
  const clis = usableClis(...clisFor(services, charter));
  const seated = clis.find(({ name }) => name === interactive?.cli);
  if (interactive && !seated) throw new ConnectorError("no_cli", `${interactive.cli} is not among the usable CLIs.`);
  if (seated && !terminalCommandOf(seated)) {
    throw new ConnectorError("config", `Give ${seated.name} an interactive_command in cli_tools.`);
  }

  if (charter.settings.init_phase.force_reinit) forgetInit(folder, charter.settings, clis);
  pilot.ambient = ambient;
  pilot.measurements.clear();
  pilot.terminal = interactive && new TerminalSeat(interactive.cli, interactive.turns, () => pilot.changed());
  if (state.loop !== "on") Object.assign(state, { choices, loop: once ? "off" : "on", nextRoundAt: Date.now() });
  else if (!once) state.choices = choices;
  if (state.pause) ledger.resume(false);
  ledger.save();
  if (once) pilot.runNow(choices);
  else pilot.review();
}
