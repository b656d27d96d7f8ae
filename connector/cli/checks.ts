import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import which from "which";
import { CATALOG, catalogEntry } from "../catalog";
import type { DaemonStatus } from "../daemon/local/calls";
import { asFailure } from "../drivers/failure";
import { locateClient } from "../install/clients";
import manifest from "../package.json";
import { isFolder } from "../platform/files";
import { agentEnvironment } from "../runner/environment";
import type { AgentConfig, Config } from "../state/config";
import type { Home } from "../state/home";
import { isActive, type StoredPairing } from "../state/pairings";

export interface Problem {
  problem: string;
  fix: string;
}

function when(condition: unknown, problem: string, fix: string): Problem[] {
  return condition ? [{ problem, fix }] : [];
}

export function checkPrivacy(paths: string[]): Problem[] {
  return paths.flatMap((path) => {
    const isShared = process.platform !== "win32" && existsSync(path) && statSync(path).mode & 0o077;
    return when(isShared, `Other users can read ${path}, which holds secrets.`, `chmod 600 "${path}"`);
  });
}

export function checkDaemon(daemon: DaemonStatus | undefined, pairings: StoredPairing[]): Problem[] {
  if (!daemon) {
    return when(
      pairings.some(isActive),
      "The daemon is not running, so workspaces cannot reach this device.",
      "agent-connector up",
    );
  }
  return when(
    daemon.version !== manifest.version,
    `The daemon is version ${daemon.version}, not ${manifest.version}.`,
    "agent-connector down && agent-connector up",
  );
}

/** The late failures of the agents or types that `matches`. */
export function checkFailures(daemon: DaemonStatus | undefined, matches: (agent: string) => boolean): Problem[] {
  return (daemon?.cooldowns ?? []).flatMap(({ agent, failure }) =>
    when(matches(agent), `${agent} lately failed (${failure.reason}): ${failure.message}`, failure.remedy),
  );
}

export function checkPairing(pairing: StoredPairing, daemon: DaemonStatus | undefined): Problem[] {
  const { workspace, server, deviceId } = pairing;
  const link = daemon?.links.find((candidate) => candidate.deviceId === deviceId);
  const forget = `Pair again under Devices → Connect a device, or forget it: agent-connector device disconnect -w ${workspace.slug}`;
  return [
    ...when(!isActive(pairing), `${workspace.name} has unpaired this device.`, forget),
    ...when(
      link && !link.online,
      `${workspace.name} is not connected: ${link?.problem ?? "no answer"}`,
      `Check that ${server} is up, and that any proxy lets WebSockets through. The daemon keeps trying.`,
    ),
    ...(link?.takenNames ?? []).map((name) => ({
      problem: `@${name} is taken in ${workspace.name}.`,
      fix: "agent-connector connect AGENT --as NAME",
    })),
  ];
}

export function checkClients(home: Home, config: Config): Problem[] {
  const hasAny = config.agents.length > 0 || CATALOG.some((entry) => locateClient(home, config, entry));
  return when(
    !hasAny,
    "No agent program is installed.",
    "agent-connector install claude (others: agent-connector search)",
  );
}

export function checkProjects({ projects }: Config): Problem[] {
  return projects.flatMap(({ name, path }) =>
    when(!isFolder(path), `The folder of the project ${name} is gone.`, `agent-connector projects remove "${path}"`),
  );
}

export async function checkAgent(home: Home, config: Config, agent: AgentConfig): Promise<Problem[]> {
  const { name, type, cwd, command } = agent;
  const entry = catalogEntry(type);
  if (!entry) return [{ problem: `${name} has the unknown type ${type}.`, fix: `agent-connector remove ${name}` }];
  const env = agentEnvironment(home, config, entry, agent);
  const [program] = command ?? [];
  const hasProgram =
    !program || which.sync(/[\\/]/.test(program) ? resolve(cwd, program) : program, { path: env.PATH, nothrow: true });
  const forwarded = Object.entries({ ...config.env[type], ...agent.env }).flatMap(([variable, value]) =>
    value === null ? variable : [],
  );
  const problems = [
    ...when(
      entry.bin && !locateClient(home, config, entry),
      `${name} needs ${entry.title}, which is not installed.`,
      `agent-connector install ${type}`,
    ),
    ...when(
      !hasProgram,
      `${name} runs ${program ?? ""}, which was not found.`,
      `agent-connector edit ${name} --command "..."`,
    ),
    ...when(!isFolder(cwd), `The folder of ${name} is gone.`, `agent-connector edit ${name} --cwd DIR`),
    ...forwarded.flatMap((variable) =>
      when(
        !env[variable],
        `${name} is to be passed ${variable}, which is not set.`,
        `agent-connector env --agent ${name} --set ${variable}`,
      ),
    ),
    ...agent.fallback.flatMap((next) =>
      when(
        !catalogEntry(next) && !config.agents.some((other) => other.name === next),
        `${name} falls back on ${next}, which does not exist.`,
        `agent-connector edit ${name} --fallback NAMES`,
      ),
    ),
  ];
  if (problems.length > 0) return problems;
  try {
    await entry.program({ env, command, cwd: home.root, stateDir: home.folder("agents", type) });
    return [];
  } catch (error) {
    const { message, remedy } = asFailure(error).failure;
    return [{ problem: `${name}: ${message}`, fix: remedy }];
  }
}
