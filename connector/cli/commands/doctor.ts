import { daemonStatus } from "../../daemon/local/client";
import { configFile } from "../../state/config";
import { messageOf } from "../../state/errors";
import type { Home } from "../../state/home";
import { pairingsFile } from "../../state/pairings";
import {
  checkAgent,
  checkClients,
  checkDaemon,
  checkFailures,
  checkPairing,
  checkPrivacy,
  checkProjects,
  type Problem,
} from "../checks";
import type { Invocation } from "../invocation";
import { colors, inert, mark } from "../terminal";

interface Check {
  subject: string;
  problems: Problem[];
}

async function examine(home: Home): Promise<Check[]> {
  const files = [configFile(home), pairingsFile(home)];
  const broken = files.flatMap((file) => {
    try {
      file.read();
      return [];
    } catch (error) {
      return { problem: messageOf(error), fix: "Correct that line, or move the file away to start afresh." };
    }
  });
  const settings = { subject: "Settings", problems: [...broken, ...checkPrivacy(files.map(({ path }) => path))] };
  if (broken.length > 0) return [settings];

  const config = configFile(home).read();
  const { pairings } = pairingsFile(home).read();
  const daemon = await daemonStatus(home);
  const isType = (name: string): boolean => !config.agents.some((agent) => agent.name === name);
  return [
    settings,
    { subject: "Daemon", problems: checkDaemon(daemon, pairings) },
    ...pairings.map((pairing) => ({
      subject: `Workspace ${pairing.workspace.slug}`,
      problems: checkPairing(pairing, daemon),
    })),
    { subject: "Agent programs", problems: [...checkClients(home, config), ...checkFailures(daemon, isType)] },
    ...(await Promise.all(
      config.agents.map(async (agent) => ({
        subject: `Agent ${agent.name}`,
        problems: [...(await checkAgent(home, config, agent)), ...checkFailures(daemon, (name) => name === agent.name)],
      })),
    )),
    { subject: "Projects", problems: checkProjects(config) },
  ];
}

export async function doctor({ home, terminal }: Invocation): Promise<void> {
  const checks = await examine(home);
  const ok = checks.every(({ problems }) => problems.length === 0);
  const lines = checks.flatMap(({ subject, problems }) => [
    `${problems.length > 0 ? mark.bad : mark.good} ${subject}`,
    ...problems.flatMap(({ problem, fix }) => [
      `    ${inert(problem)}`,
      `    ${colors.dim("Fix:")} ${colors.cyan(fix)}`,
    ]),
  ]);
  terminal.result({ ok, checks }, lines);
  if (!ok) process.exitCode = 1;
}
