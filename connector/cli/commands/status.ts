import type { DaemonStatus } from "../../daemon/local/calls";
import { daemonClient, daemonStatus } from "../../daemon/local/client";
import { type AgentConfig, configFile } from "../../state/config";
import type { Home } from "../../state/home";
import { isActive, pairingsFile, type StoredPairing } from "../../state/pairings";
import type { Invocation } from "../invocation";
import { hint, inert, mark, shortPath, table } from "../terminal";
import { describeAutopilots } from "./autopilot/status";

interface WorkspaceState extends Omit<StoredPairing, "credential"> {
  status: "connected" | "offline" | "unpaired";
  problem: string | undefined;
}

function workspaceStates(home: Home, daemon: DaemonStatus | undefined): WorkspaceState[] {
  return pairingsFile(home)
    .read()
    .pairings.map((pairing) => {
      const { deviceId, server, workspace, owner } = pairing;
      const link = daemon?.links.find((candidate) => candidate.deviceId === deviceId);
      const facts = { deviceId, server, workspace, owner };
      if (!isActive(pairing)) {
        return { ...facts, status: "unpaired", problem: "pair again under Devices → Connect a device" };
      }
      const problem = daemon ? link?.problem : "the daemon is not running";
      return { ...facts, status: link?.online ? "connected" : "offline", problem };
    });
}

function describeWorkspaces(workspaces: WorkspaceState[]): string {
  if (workspaces.length === 0) return "Not paired. In Muster, open Devices → Connect a device.";
  const rows = workspaces.map(({ workspace, server, owner, status }) => [
    workspace.slug,
    server,
    owner.name,
    `${status === "connected" ? mark.good : mark.warning} ${status}`,
  ]);
  const problems = workspaces.flatMap(({ workspace, status, problem }) =>
    problem ? `${mark.warning} ${workspace.slug} is ${status}: ${inert(problem)}` : [],
  );
  return [table(["Workspace", "Server", "Answers to", "Status"], rows), ...problems].join("\n");
}

function agentStatus({ name, enabled }: AgentConfig, daemon: DaemonStatus | undefined): string {
  if (!enabled || !daemon) return "stopped";
  const statuses = daemon.runs.flatMap((run) => (run.agent === name ? run.status : []));
  const resting = daemon.cooldowns.some(({ agent }) => agent === name) ? "cooling down" : "idle";
  return (["running", "waiting", "queued"] as const).find((status) => statuses.includes(status)) ?? resting;
}

function describeDaemon({ pid, runs, cooldowns }: DaemonStatus): string[] {
  const counts = (["running", "waiting", "queued"] as const).flatMap((wanted) => {
    const count = runs.filter(({ status }) => status === wanted).length;
    return count > 0 ? `${count} ${wanted === "waiting" ? "waiting for a person" : wanted}` : [];
  });
  return [
    `${mark.good} The daemon is running (process ${pid}).${counts.length > 0 ? ` Runs: ${counts.join(", ")}.` : ""}`,
    ...cooldowns.flatMap(({ agent, failure: { reason, message, remedy } }) => [
      `${mark.warning} ${agent} lately failed (${reason}): ${inert(message)}`,
      `  ${remedy}`,
    ]),
  ];
}

export async function deviceStatus({ home, terminal }: Invocation): Promise<void> {
  const workspaces = workspaceStates(home, await daemonStatus(home));
  terminal.result({ workspaces }, describeWorkspaces(workspaces));
}

export async function status({ home, terminal }: Invocation): Promise<void> {
  const daemon = await daemonStatus(home);
  const workspaces = workspaceStates(home, daemon);
  const agents = configFile(home)
    .read()
    .agents.map((agent) => ({
      name: agent.name,
      type: agent.type,
      cwd: agent.cwd,
      status: agentStatus(agent, daemon),
      mentions: workspaces.flatMap(({ deviceId, workspace }) => {
        const name = agent.workspaces[deviceId];
        const taken = daemon?.links.some(
          (link) => link.deviceId === deviceId && name && link.takenNames.includes(name),
        );
        return name ? `@${name} in ${workspace.slug}${taken ? " (name taken)" : ""}` : [];
      }),
    }));
  const rows = agents.map(({ name, type, status, mentions, cwd }) => [
    name,
    type,
    status,
    mentions.join(", ") || "–",
    shortPath(cwd),
  ]);
  const { pid, clients = [], runs = [], cooldowns = [] } = daemon ?? {};
  const autopilots = daemon ? await daemonClient(home)("listAutopilots", null) : [];
  terminal.result(
    { running: daemon !== undefined, pid, home: home.root, workspaces, agents, clients, runs, cooldowns, autopilots },
    [
      ...(daemon ? describeDaemon(daemon) : [`${mark.off} The daemon is not running. Start it: ${hint("up")}`]),
      "",
      describeWorkspaces(workspaces),
      "",
      rows.length > 0
        ? table(["Agent", "Type", "Status", "Mention", "Folder"], rows)
        : `No agents yet. Add one in the browser, or here:\n  ${hint("create claude --type claude")}`,
      ...(autopilots.length > 0 ? ["", describeAutopilots(autopilots)] : []),
    ],
  );
}
