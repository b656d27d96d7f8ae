import { configFor, type Deployment, writeDeployment } from "../../../autopilot/config/deploy";
import { checkedToken, DEFAULT_TOKEN_VARIABLE, writeToken } from "../../../autopilot/config/token";
import { isInstalled, resolveCli } from "../../../autopilot/round/clis";
import { configFile } from "../../../state/config";
import { ConnectorError } from "../../../state/errors";
import { agentPath } from "../../../state/search-path";
import { hint, mark } from "../../terminal";
import { installFrom } from "../workflow-skills";
import { command, tokenVariable } from "./common";
import { examine } from "./doctor";
import { launch } from "./run";

interface DeployFlags extends Deployment {
  initEnv?: boolean;
  token?: boolean;
  autoDisableMissingClis?: boolean;
  runDoctor?: boolean;
  doctorAfterDeploy?: boolean;
  runOnce?: boolean;
}

export const deploy = command<DeployFlags>(async (invocation) => {
  const { home, terminal, args, options } = invocation;
  if (args.length > 0) {
    throw new ConnectorError("usage", "deploy takes only options, and --token no value: it asks, or reads stdin.");
  }
  const tokenEnv = tokenVariable(options.tokenEnv);
  const config = configFor(options);
  const device = configFile(home).read();
  const missing = config.cli_tools.filter((tool) => !isInstalled(resolveCli(device, tool), agentPath(home, device)));
  if (options.autoDisableMissingClis) for (const tool of missing) tool.enabled = false;
  const token = options.token ? checkedToken(await terminal.secret("The git token")) : undefined;
  const folder = await writeDeployment(options.outputDir, config);
  if (options.initEnv ?? token) await writeToken(folder, tokenEnv ?? DEFAULT_TOKEN_VARIABLE, token);

  terminal.say(`${mark.good} Wrote ${folder.config.path}`);
  const names = missing.map(({ name }) => name);
  const fate = options.autoDisableMissingClis ? "switched off" : "passed over";
  if (names.length > 0) terminal.say(`${mark.warning} Not installed, and so ${fate}: ${names.join(", ")}`);
  const next = { ...invocation, options: { ...options, config: folder.config.path, cliOrder: undefined } };
  const doctor = (options.runDoctor ?? options.doctorAfterDeploy) ? await examine(next) : undefined;
  const isToRun = options.runOnce && doctor?.ok !== false;
  const run = isToRun ? await launch({ ...next, options: { ...next.options, once: true } }) : undefined;
  const advice =
    (doctor ?? run)
      ? []
      : ["", "Next, in that folder:", `  ${hint("autopilot doctor")}`, `  ${hint("autopilot run --once")}`];
  terminal.result({ path: folder.config.path, missing: names, doctor, run }, advice);
});

export const installSkill = command<{ force?: boolean }>((invocation) =>
  installFrom(undefined, "autopilot", invocation),
);
