import { ensureDaemon, reloadDaemon } from "../../daemon/launch";
import { locateClient } from "../../install/clients";
import { invoker, nameOf } from "../../jobs/choose-worker";
import {
  agentNamed,
  type AgentSettings,
  agentType,
  createAgent,
  editAgent,
  removeAgent,
  setAgentEnabled,
  setDefaultAgent,
} from "../../state/agents";
import { type AgentConfig, configFile } from "../../state/config";
import { ConnectorError } from "../../state/errors";
import { rememberPath } from "../../state/search-path";
import { splitCommand } from "../arguments";
import type { Invocation } from "../invocation";
import { hint, mark } from "../terminal";

interface SettingOptions {
  cwd?: string;
  command?: string;
  model?: string;
  instructions?: string;
  fallback?: string[];
}

function settingsFrom({ cwd, command, model, instructions, fallback }: SettingOptions): AgentSettings {
  return { cwd, command: splitCommand(command), model, instructions, fallback };
}

function described({ name, type, cwd, model, instructions, fallback, enabled }: AgentConfig): object {
  return { name, type, cwd, model, instructions, fallback, enabled };
}

export async function create({
  home,
  terminal,
  args: [name = ""],
  options,
}: Invocation<SettingOptions & { type: string }>): Promise<void> {
  const agent = await createAgent(home, { name, type: options.type, ...settingsFrom(options) });
  await rememberPath(home);
  await reloadDaemon(home);
  const entry = agentType(agent.type);
  const isMissing = entry.bin !== undefined && !locateClient(home, configFile(home).read(), entry);
  terminal.result(described(agent), [
    `${mark.good} Created ${agent.name}. Its own folder is ${agent.cwd}`,
    ...(isMissing ? [`${mark.warning} ${entry.title} is not installed yet: ${hint(`install ${entry.type}`)}`] : []),
    ...(entry.enforces.asks === "nothing"
      ? [
          `${mark.warning} ${entry.title} cannot be made to ask, so it runs ${entry.enforces.isOwnCommand ? "for others " : ""}only under the preset auto with no rules.`,
        ]
      : []),
    `Give it a job:             ${hint(`run --agent ${agent.name} --prompt "..."`)}`,
    `Mention it in a workspace: ${hint(`connect ${agent.name}`)}`,
  ]);
}

async function report({ home, terminal }: Invocation, agent: AgentConfig, text: string): Promise<void> {
  await reloadDaemon(home);
  terminal.result(described(agent), `${mark.good} ${text}`);
}

export async function edit(invocation: Invocation<SettingOptions>): Promise<void> {
  const agent = await editAgent(invocation.home, invocation.args[0] ?? "", settingsFrom(invocation.options));
  await report(invocation, agent, `Saved ${agent.name}. Its next run has the new settings.`);
}

export async function chooseDefault({
  home,
  terminal,
  args: [name],
  options,
}: Invocation<{ unset?: boolean }>): Promise<void> {
  if (name !== undefined && options.unset) throw new ConnectorError("usage", "Give either a name or --unset.");
  if (name !== undefined || options.unset) await setDefaultAgent(home, name);
  const config = configFile(home).read();
  const agent = nameOf(invoker(home, config));
  const isSet = config.defaultAgent !== undefined;
  const why = isSet ? "" : `, as it comes first. Choose another: ${hint("default NAME")}`;
  terminal.result({ agent, isSet }, `The default agent is ${agent}${why}`);
}

export async function start(invocation: Invocation): Promise<void> {
  const agent = await setAgentEnabled(invocation.home, invocation.args[0] ?? "", true);
  await ensureDaemon(invocation.home);
  await report(invocation, agent, `Started ${agent.name}.`);
}

export async function stop(invocation: Invocation): Promise<void> {
  const agent = await setAgentEnabled(invocation.home, invocation.args[0] ?? "", false);
  await report(invocation, agent, `Stopped ${agent.name}. Messages for it wait until you start it.`);
}

export async function remove(invocation: Invocation): Promise<void> {
  const { home, terminal, args } = invocation;
  const { name, cwd } = agentNamed(configFile(home).read(), args[0] ?? "");
  await terminal.confirm(`Remove ${name}, with its settings and keys?`);
  await report(invocation, await removeAgent(home, name), `Removed ${name}. Its folder stays: ${cwd}`);
}
