import { mkdtempSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { CATALOG, catalogEntry } from "../catalog";
import type { CatalogEntry } from "../catalog/entry";
import { AgentName } from "../protocol";
import { type AgentConfig, type Config, configFile } from "./config";
import { ConnectorError } from "./errors";
import { workFolder } from "./folders";
import type { Home } from "./home";

export function agentType(type: string): CatalogEntry {
  const entry = catalogEntry(type.trim().toLowerCase());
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

export interface NewAgent {
  name: string;
  type: string;
  cwd?: string;
  command?: string[];
  workspaces?: AgentConfig["workspaces"];
}

export function createAgent(home: Home, { command, workspaces = {}, ...wanted }: NewAgent): Promise<AgentConfig> {
  const name = agentName(wanted.name);
  const { type, takesCommand } = agentType(wanted.type);
  if (takesCommand && !command?.length) {
    throw new ConnectorError("usage", `An agent of type ${type} needs its program: --command "PROGRAM ARGUMENTS"`);
  }
  if (!takesCommand && command) throw new ConnectorError("usage", `An agent of type ${type} takes no --command.`);
  return configFile(home).update(({ agents }) => {
    if (agents.some((agent) => agent.name === name)) {
      throw new ConnectorError("conflict", `This device already has an agent named ${name}. Choose another name.`);
    }
    const cwd = wanted.cwd
      ? workFolder(wanted.cwd)
      : realpathSync(mkdtempSync(join(home.folder("folders"), `${name}-`)));
    const agent = { name, type, cwd, command, enabled: true, workspaces };
    agents.push(agent);
    return agent;
  });
}

export function setAgentEnabled(home: Home, name: string, enabled: boolean): Promise<AgentConfig> {
  return configFile(home).update((config) => Object.assign(agentNamed(config, name), { enabled }));
}
