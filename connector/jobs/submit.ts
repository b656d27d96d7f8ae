import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { catalogEntry } from "../catalog";
import { ensureDaemon } from "../daemon/launch";
import { daemonClient, isStopped } from "../daemon/local/client";
import { locateClient } from "../install/clients";
import { describeIssues } from "../protocol";
import { callerEnvironment } from "../runner/environment";
import { JobRequest } from "../runner/jobs/spec";
import { agentNamed, agentType, checkCommand, fallbackNames } from "../state/agents";
import { type Config, configFile } from "../state/config";
import { ConnectorError } from "../state/errors";
import { realFolder } from "../state/folders";
import { type Home, RUN_VARIABLE } from "../state/home";
import { activePairings, choosePairing } from "../state/pairings";
import type { JobOptions } from "./job";

const DELIVERY_TRIES = 50;
const DELIVERY_PAUSE_MS = 200;

export type Worker = { client: string } | { agent: string };

function resolveWorker(
  config: Config,
  worker: Worker,
  { command }: JobOptions,
): { client: string; agent?: string; fallback: string[] } {
  if ("client" in worker) {
    if (!catalogEntry(worker.client) && config.agents.some(({ name }) => name === worker.client)) {
      throw new ConnectorError("usage", `${worker.client} is an agent, not a type. Use: --agent ${worker.client}`);
    }
    const entry = agentType(worker.client);
    checkCommand(entry, command);
    return { client: entry.type, fallback: [] };
  }
  const { name, type, enabled, fallback } = agentNamed(config, worker.agent);
  if (!enabled) throw new ConnectorError("refused", `${name} is stopped. Start it: agent-connector start ${name}`);
  if (command) throw new ConnectorError("usage", `${name} has a command of its own, and takes no other.`);
  return { client: type, agent: name, fallback };
}

function bindingFor(home: Home, { local, workspace }: JobOptions): string | undefined {
  if (local && workspace) throw new ConnectorError("usage", "A job is either local or in a workspace. Choose one.");
  if (local) return undefined;
  const pairings = activePairings(home);
  return (workspace ? choosePairing(pairings, workspace) : pairings[0])?.deviceId;
}

/** Hands a job to the daemon, starting that if need be, and returns the job's id. */
export async function submitJob(home: Home, worker: Worker, prompt: string, options: JobOptions): Promise<string> {
  if (prompt.trim() === "") throw new ConnectorError("usage", "The prompt is empty. Say what the agent is to do.");
  const config = configFile(home).read();
  const { client, agent, ...own } = resolveWorker(config, worker, options);
  const fallback = options.fallback ? fallbackNames(config, options.fallback) : own.fallback;
  const entry = catalogEntry(client);
  if (entry?.bin && fallback.length === 0 && !locateClient(home, config, entry)) {
    throw new ConnectorError(
      "agent_missing",
      `${entry.title} is not installed. Run: agent-connector install ${client}`,
    );
  }
  const { command, args = [], timeoutMs } = options;
  const job = JobRequest.safeParse({
    ...{ id: randomUUID(), client, agent, command, args, fallback, prompt, timeoutMs },
    cwd: realFolder(options.cwd ?? process.cwd()),
    env: callerEnvironment(config),
    deviceId: bindingFor(home, options),
  });
  if (!job.success) throw new ConnectorError("usage", describeIssues(job.error));
  await deliver(home, job.data);
  return job.data.id;
}

/** A daemon may be on its way out. Sending the job to the next one is safe, since an id starts only once. */
async function deliver(home: Home, job: JobRequest, triesLeft = DELIVERY_TRIES): Promise<void> {
  await ensureDaemon(home);
  try {
    await daemonClient(home)("submitJob", { job, token: process.env[RUN_VARIABLE] });
  } catch (error) {
    if (!isStopped(error) || triesLeft === 0) throw error;
    await sleep(DELIVERY_PAUSE_MS);
    await deliver(home, job, triesLeft - 1);
  }
}
