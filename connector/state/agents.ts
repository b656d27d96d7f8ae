import { mkdtempSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { CATALOG, catalogEntry } from "../catalog";
import type { CatalogEntry } from "../catalog/entry";
import { AgentName } from "../protocol";
import { type AgentConfig, type Config, configFile } from "./config";
import { ConnectorError } from "./errors";
import { workFolder } from "./folders";
import { Grants } from "./grants";
import type { Home } from "./home";

export function agentType(type: string): CatalogEntry {
  const entry = catalogEntry(type.toLowerCase().replace(/[\s-]/g, ""));
  if (entry) return entry;
  const known = CATALOG.map((candidate) => candidate.type).join(", ");
  throw new ConnectorError("usage", `There is no agent type "${type}". The types are: ${known}`);
}

export function agentName(name: string): string {
  const parsed = AgentName.safeParse(name);
  if (parsed.success) return parsed.data;
  throw new ConnectorError("usage", `"${name}" is no agent name. Use up to 64 letters, digits, dashes or underscores.`);
}

export function agentNamed({ agents }: Config, name: string): AgentConfig {
  const agent = agents.find((candidate) => candidate.name === agentName(name));
  if (agent) return agent;
  const remedy = `Create it: agent-connector create ${agentName(name)} --type TYPE`;
  throw new ConnectorError("not_found", `This device has no agent named ${name}. ${remedy}`);
}

/** What can be set when an agent is created, and changed later. An empty model or instructions removes them. */
export interface AgentSettings {
  cwd?: string;
  command?: string[];
  model?: string;
  instructions?: string;
  fallback?: string[];
}

interface NewAgent extends AgentSettings {
  name: string;
  type: string;
  workspaces?: AgentConfig["workspaces"];
}

export function checkCommand({ type, takesCommand }: CatalogEntry, command: string[] | undefined): void {
  if (takesCommand && !command?.length) {
    throw new ConnectorError("usage", `The type ${type} needs its program: --command "PROGRAM ARGUMENTS"`);
  }
  if (!takesCommand && command) throw new ConnectorError("usage", `The type ${type} takes no --command.`);
}

/** The name of an agent of this device, or else of a type that needs no command. */
export function agentOrType({ agents }: Config, given: string): string {
  const name = agentName(given);
  if (agents.some((agent) => agent.name === name)) return name;
  const entry = catalogEntry(name.replaceAll("-", ""));
  if (entry?.takesCommand) {
    throw new ConnectorError("usage", `To use a program of your own, create an agent of type ${name} and name that.`);
  }
  if (entry) return entry.type;
  const known = [...agents.map((agent) => agent.name), ...CATALOG.flatMap((type) => (type.bin ? type.type : []))];
  throw new ConnectorError("usage", `There is no agent or type "${given}". There are: ${known.join(", ")}`);
}

export function fallbackNames(config: Config, names: string[]): string[] {
  return names.map((name) => agentOrType(config, name));
}

function apply(config: Config, agent: AgentConfig, { cwd, command, fallback, ...texts }: AgentSettings): AgentConfig {
  if (command) agent.command = command;
  checkCommand(agentType(agent.type), agent.command);
  if (cwd !== undefined) agent.cwd = workFolder(cwd);
  if (fallback) agent.fallback = fallbackNames(config, fallback);
  for (const key of ["model", "instructions"] as const) {
    const text = texts[key]?.trim();
    if (text !== undefined) agent[key] = text === "" ? undefined : text;
  }
  return agent;
}

export function createAgent(home: Home, { workspaces = {}, ...wanted }: NewAgent): Promise<AgentConfig> {
  const name = agentName(wanted.name);
  const { type } = agentType(wanted.type);
  return configFile(home).update((config) => {
    if (config.agents.some((agent) => agent.name === name)) {
      throw new ConnectorError("conflict", `This device already has an agent named ${name}. Choose another name.`);
    }
    const agent = apply(config, { name, type, cwd: "", env: {}, fallback: [], enabled: true, workspaces }, wanted);
    agent.cwd ||= realpathSync(mkdtempSync(join(home.folder("folders"), `${name}-`)));
    config.agents.push(agent);
    return agent;
  });
}

export function editAgent(home: Home, name: string, settings: AgentSettings): Promise<AgentConfig> {
  return configFile(home).update((config) => apply(config, agentNamed(config, name), settings));
}

/** Takes an agent or a type, or undefined for none. */
export function setDefaultAgent(home: Home, name: string | undefined): Promise<string | undefined> {
  return configFile(home).update((config) => {
    config.defaultAgent = name === undefined ? undefined : agentOrType(config, name);
    return config.defaultAgent;
  });
}

export function setAgentEnabled(home: Home, name: string, enabled: boolean): Promise<AgentConfig> {
  return configFile(home).update((config) => {
    const agent = agentNamed(config, name);
    agent.enabled = enabled;
    return agent;
  });
}

/** Whether the agent serves no workspace and holds nothing that its owner set up. */
export function isUnused(home: Home, { agents, projects, defaultAgent }: Config, agent: AgentConfig): boolean {
  const { name, cwd, workspaces, env, fallback, command, model, instructions } = agent;
  const isNamed = defaultAgent === name || agents.some((other) => other.fallback.includes(name));
  const holds = [workspaces, env, fallback].some((entries) => Object.keys(entries).length > 0);
  const isUsualFolder =
    dirname(cwd) === realpathSync(home.folder("folders")) || projects.some(({ path }) => path === cwd);
  return isUsualFolder && !isNamed && !holds && (command ?? model ?? instructions) === undefined;
}

/** Its folder stays, with whatever work is in it. */
export async function removeAgent(home: Home, name: string): Promise<AgentConfig> {
  await new Grants(home).revoke((grant) => grant.agent === name);
  return configFile(home).update((config) => {
    const agent = agentNamed(config, name);
    config.agents = config.agents.filter((other) => other !== agent);
    if (config.defaultAgent === agent.name) config.defaultAgent = undefined;
    if (!catalogEntry(agent.name)) {
      for (const other of config.agents) other.fallback = other.fallback.filter((next) => next !== agent.name);
    }
    return agent;
  });
}
