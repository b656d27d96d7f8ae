import { CATALOG } from "../catalog";
import { model } from "../catalog/model";
import { openclaw } from "../catalog/openclaw";
import { LLM_TASK, llmTaskGateway } from "../catalog/openclaw-gateway";
import { locateClient } from "../install/clients";
import { agentEnvironment } from "../runner/environment";
import { canThink } from "../runner/think/entries";
import { agentOrType } from "../state/agents";
import type { Config } from "../state/config";
import { ConnectorError } from "../state/errors";
import type { Home } from "../state/home";
import type { Worker } from "./submit";

export function nameOf(worker: Worker): string {
  return "agent" in worker ? worker.agent : worker.client;
}

/** The agent so named, else the type. */
export function workerNamed(config: Config, given: string): Worker {
  const name = agentOrType(config, given);
  return config.agents.some((agent) => agent.name === name) ? { agent: name } : { client: name };
}

/** The default agent, else the first that is configured, else the first that is installed: of the types that `suits`. */
function defaultWorker(home: Home, config: Config, suits: (type: string) => boolean): Worker | undefined {
  const { defaultAgent, agents } = config;
  const defaultType = agents.find(({ name }) => name === defaultAgent)?.type ?? defaultAgent;
  if (defaultAgent && defaultType && suits(defaultType)) return workerNamed(config, defaultAgent);
  const agent = agents.find(({ enabled, type }) => enabled && suits(type));
  if (agent) return { agent: agent.name };
  const entry = CATALOG.find((candidate) => suits(candidate.type) && locateClient(home, config, candidate));
  return entry && { client: entry.type };
}

/** Who does an `invoke` that names nobody. A bare model has no tools, so it is the last resort. */
export function invoker(home: Home, config: Config): Worker {
  const hasTools = (type: string): boolean => type !== model.type;
  const worker = config.defaultAgent
    ? workerNamed(config, config.defaultAgent)
    : (defaultWorker(home, config, hasTools) ?? defaultWorker(home, config, () => true));
  if (worker) return worker;
  throw new ConnectorError("agent_missing", "This device has no agent. Run: agent-connector install claude");
}

/** Who answers a `think` that names nobody: the device's model, else OpenClaw's, else an agent. Later ones stand by. */
export async function thinkers(home: Home, config: Config): Promise<[Worker, ...Worker[]]> {
  const settings = config.env[model.type] ?? {};
  if (Object.keys(settings).some((name) => name.startsWith("LLM_"))) return [{ client: model.type }];
  const modelAgent = config.agents.find(({ enabled, type }) => enabled && type === model.type);
  if (modelAgent) return [{ agent: modelAgent.name }];
  const agent = defaultWorker(home, config, canThink);
  const gateway = await llmTaskGateway(agentEnvironment(home, config, openclaw, {}));
  if (gateway) return agent ? [{ client: LLM_TASK }, agent] : [{ client: LLM_TASK }];
  if (agent) return [agent];
  throw new ConnectorError(
    "agent_missing",
    "This device has no model to think with. Run: agent-connector env model --set LLM_BASE_URL=URL --set LLM_MODEL=NAME, or install an agent.",
  );
}
