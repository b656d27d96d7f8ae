import { realpathSync } from "node:fs";
import { catalogEntry } from "../catalog";
import { RunFailure } from "../drivers/failure";
import type { Config } from "../state/config";
import { isFolder } from "../state/folders";
import { inheritedEnvironment } from "./environment";
import type { RunOrder } from "./order";
import type { AgentSetup } from "./session-pool";

export function folderFor({ agents, projects }: Config, { agent, projectKey }: RunOrder): string | undefined {
  if (projectKey) return projects.find((project) => project.key === projectKey)?.path;
  return agents.find((candidate) => candidate.name === agent)?.cwd;
}

/** Throws a `RunFailure` when the device does not have what the order names. */
export function setupFor(config: Config, order: RunOrder): AgentSetup {
  const agent = config.agents.find(({ name, workspaces }) => name === order.agent && order.deviceId in workspaces);
  const entry = agent && catalogEntry(agent.type);
  if (!entry)
    throw new RunFailure("agent_missing", "The device no longer has this agent.", "Add it again under Agents.");
  const folder = folderFor(config, order);
  if (!folder || !isFolder(folder)) {
    const remedy =
      "Restore it, or register another with `agent-connector projects add` and choose that for the thread.";
    throw new RunFailure("project_missing", "The folder for this run is no longer on the device.", remedy);
  }
  const env = { ...inheritedEnvironment([entry.inherits]), ...config.env[entry.type] };
  return { name: agent.name, entry, command: agent.command, env, cwd: realpathSync.native(folder) };
}
