import { randomUUID } from "node:crypto";
import { catalogEntry } from "../catalog";
import { LLM_TASK } from "../catalog/openclaw-gateway";
import { sharedClient } from "../daemon/shared-client";
import { locateClient } from "../install/clients";
import type { RunOptions } from "../protocol";
import { callerEnvironment } from "../runner/environment";
import type { JobKey } from "../runner/jobs/keys";
import { JobRequest } from "../runner/jobs/spec";
import { agentNamed, agentType, checkCommand, fallbackNames } from "../state/agents";
import { type Config, configFile } from "../state/config";
import { ConnectorError, validated } from "../state/errors";
import { realFolder } from "../state/folders";
import { type Home, RUN_VARIABLE } from "../state/home";
import { activePairings, choosePairing } from "../state/pairings";
import type { JobOptions } from "./job";

/** What the library's own calls add to a job. `token` is the parent's, and `config` saves reading it twice. */
type Extras = Partial<Pick<JobRequest, "id" | "kind" | "threadId" | "attended" | keyof RunOptions>> & {
  key?: JobKey;
  token?: string;
  config?: Config;
};

export type Worker = { client: string } | { agent: string };

function resolveWorker(
  config: Config,
  worker: Worker,
  { command }: JobOptions,
): { client: string; agent?: string; fallback: string[] } {
  if ("client" in worker) {
    if (worker.client === LLM_TASK) return { client: LLM_TASK, fallback: [] };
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

export function bindingFor(home: Home, { local, workspace }: JobOptions): string | undefined {
  if (local && workspace) throw new ConnectorError("usage", "A job is either local or in a workspace. Choose one.");
  if (local) return undefined;
  const pairings = activePairings(home);
  return (workspace ? choosePairing(pairings, workspace) : pairings[0])?.deviceId;
}

/** Hands a job to the daemon, starting that if need be, and returns the job's id. */
export async function submitJob(
  home: Home,
  worker: Worker,
  prompt: string,
  options: JobOptions,
  extras: Extras = {},
): Promise<string> {
  if (prompt.trim() === "") throw new ConnectorError("usage", "The prompt is empty. Say what the agent is to do.");
  const {
    id = randomUUID(),
    key,
    token = process.env[RUN_VARIABLE],
    config = configFile(home).read(),
    ...more
  } = extras;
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
  const job = validated(JobRequest, {
    ...more,
    id,
    client,
    agent,
    command,
    args,
    fallback,
    prompt,
    timeoutMs,
    ...(options.policy && { preset: options.policy }),
    cwd: realFolder(options.cwd ?? process.cwd()),
    env: callerEnvironment(config),
    deviceId: bindingFor(home, options),
  });

  return sharedClient(home)("submitJob", { job, token, key });
}
