import type { Pause } from "../protocol";
import { ConnectorError } from "../state/errors";
import type { Autopilot } from "./autopilot";
import type { Launch } from "./calls";
import { clisFor, readInputs } from "./inputs";
import { wayOutOf } from "./logs";
import { terminalCommandOf, usableClis } from "./round/clis";
import { forgetInit } from "./round/init";
import { LentTerminal } from "./round/terminal";
import type { Choices } from "./state";

/** A new `autopilot run` finds out for itself whether these still hold. */
const RETRIED: Pause["cause"][] = ["config", "token", "no_cli", "offline", "quota", "cap"];

/** Whoever joins a loop changes only what they name. */
function joined(earlier: Choices, { cliOrder, tokenEnv, deviceId, local }: Choices): Choices {
  const place = (deviceId ?? local) === undefined ? earlier : { deviceId, local };
  return { ...place, cliOrder: cliOrder ?? earlier.cliOrder, tokenEnv: tokenEnv ?? earlier.tokenEnv };
}

/** What `autopilot run` does. It changes nothing unless a round could begin. */
export function launch(autopilot: Autopilot, wanted: Launch): void {
  const { once, interactive } = wanted;
  const { state, ledger, folder, services } = autopilot;
  if (state.pause && !RETRIED.includes(state.pause.cause)) {
    throw new ConnectorError("paused", `It is paused. ${state.pause.reason}\n${wayOutOf(state.pause)}`);
  }
  const choices = state.loop === "on" ? joined(state.choices, wanted.choices) : wanted.choices;
  const known = state.loop === "on" && choices.tokenEnv === state.choices.tokenEnv ? autopilot.ambient : undefined;
  const ambient = { ...wanted.ambient, token: wanted.ambient.token ?? known?.token };
  const inputs = readInputs(folder, choices, ambient);
  const clis = usableClis(...clisFor(services, inputs));
  const interactiveCli = clis.find(({ name }) => name === interactive?.cli);
  if (interactive && !interactiveCli) {
    throw new ConnectorError("no_cli", `${interactive.cli} is not among the usable CLIs.`);
  }
  if (interactiveCli && !terminalCommandOf(interactiveCli)) {
    throw new ConnectorError("config", `Give ${interactiveCli.name} an interactive_command in cli_tools.`);
  }

  if (inputs.settings.init_phase.force_reinit) forgetInit(folder, inputs.settings, clis);
  autopilot.ambient = ambient;
  autopilot.measurements.clear();
  autopilot.terminal = interactive && new LentTerminal(interactive.cli, interactive.turns, () => autopilot.changed());
  if (state.loop !== "on") {
    state.choices = choices;
    state.loop = once ? "off" : "on";
    state.nextRoundAt = Date.now();
  } else if (!once) {
    state.choices = choices;
  }
  if (state.pause) ledger.resume();
  ledger.save();
  if (once) autopilot.runNow(choices);
  else autopilot.review();
}
