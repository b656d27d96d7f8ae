import { realpathSync } from "node:fs";
import { routingOf } from "../agentplane/plane";
import { catalogEntry } from "../catalog";
import { RunFailure } from "../drivers/failure";
import { isFolder } from "../platform/files";
import { toollessPolicy } from "../policy/policy";
import { type ClaimedRun, dependsOnAsking } from "../protocol";
import type { AgentConfig, Config, ProjectConfig } from "../state/config";
import type { Home } from "../state/home";
import { planeIn } from "./agentplane";
import { worktreePlace, type WorktreePlace } from "./changes/worktree-place";
import { agentEnvironment } from "./environment";
import { optionsOf, type RunOrder } from "./order";
import type { AgentSetup } from "./session-pool";
import { policyFor, termsFor } from "./terms";
import { canThink, isBareCall, thinkingEntry } from "./think/entries";
import type { Plan, Site } from "./work";

/** The configured agent that an order is for. A workspace reaches only those connected to it. */
export function agentFor({ agents }: Config, { agent, job, deviceId = "" }: RunOrder): AgentConfig | undefined {
  return agents.find(({ name, workspaces }) => (job ? name === job.agent : name === agent && deviceId in workspaces));
}

export function folderFor(config: Config, order: RunOrder): string | undefined {
  if (order.projectKey) return config.projects.find(({ key }) => key === order.projectKey)?.path;
  return order.folder ?? order.job?.cwd ?? agentFor(config, order)?.cwd;
}

export function projectFor(config: Config, order: RunOrder): ProjectConfig | undefined {
  const folder = folderFor(config, order);
  return config.projects.find(({ path }) => path === folder);
}

export function worktreeFor(home: Home, config: Config, order: RunOrder): WorktreePlace | undefined {
  if (!order.worktree || optionsOf(order).kind === "think") return undefined;
  return worktreePlace(home, order, folderFor(config, order), projectFor(config, order));
}

/** The thread's worktree where it has one, else the folder itself. */
export function rootFor(home: Home, config: Config, order: RunOrder): string | undefined {
  return worktreeFor(home, config, order)?.folder ?? folderFor(config, order);
}

/** Whether the order is a `think` that begins as a request to a model, with no program. */
export function isModelCall(config: Config, order: RunOrder): boolean {
  return optionsOf(order).kind === "think" && isBareCall(order.job?.client ?? agentFor(config, order)?.type);
}

type Candidate = Pick<AgentConfig, "name" | "type"> & Partial<AgentConfig> & { args?: string[] };

/** Throws a `RunFailure` when the order's folder is gone. */
export function siteFor(home: Home, config: Config, order: RunOrder, request: ClaimedRun): Site {
  const { job } = order;
  const { kind, safety } = optionsOf(order);
  // An empty folder, so that an agent that only thinks takes no instructions from a project.
  const folder = kind === "think" ? home.folder("folders", "think") : rootFor(home, config, order);
  if (!folder || !isFolder(folder)) {
    const remedy = "Restore it, or register another with `agent-connector projects add` and choose that.";
    throw new RunFailure("project_missing", "The folder for this run is no longer on the device.", remedy);
  }
  const cwd = realpathSync.native(folder);
  const terms = termsFor(config, job, request);
  // Finding every agent's files would take longer than all the rest of such a call, which can touch none.
  const isToolless = kind === "step" || (isModelCall(config, order) && job?.fallback?.length === 0);
  if (isToolless) return { cwd, policy: toollessPolicy(terms, cwd) };
  const policy = policyFor(home, config, terms, job?.root ?? cwd, job?.env);
  const readable = order.thread ? [order.thread.filesFolder] : [];
  const tools = kind !== "think" && job?.tools;
  const source = job?.source ?? worktreeFor(home, config, order)?.source;
  return { cwd, policy: { ...policy, source, readable, safety: request.byOwner ? safety : true, tools } };
}

/** Throws a `RunFailure` when the device does not have what the order names. */
export function planFor(home: Home, config: Config, order: RunOrder, request: ClaimedRun): Plan {
  const { job } = order;
  const options = optionsOf(order);
  const agent = agentFor(config, order);
  const bareClient = job && !job.agent ? { name: job.client, type: job.client, command: job.command } : undefined;
  const asked: Candidate | undefined = agent ?? bareClient;
  const missing = new RunFailure("agent_missing", "The device no longer has this agent.", "Add it again under Agents.");
  if (!asked) throw missing;
  const { cwd, policy: base } = siteFor(home, config, order, request);
  // A check is the owner's own command, and no agent.
  const hasTools = base.tools !== false && options.kind !== "check";
  const plane = hasTools ? planeIn(config, cwd, realpathSync.native(folderFor(config, order) ?? cwd)) : undefined;
  const policy = { ...base, routing: plane && routingOf(plane) };

  function setUp({ name, type, command, args = [], instructions, ...own }: Candidate): AgentSetup | undefined {
    const entry = options.kind === "think" ? thinkingEntry(type, options) : catalogEntry(type);
    if (!entry) return undefined;
    const env = agentEnvironment(home, config, entry, own, job?.env);
    return { name, entry, command, args, instructions, env, cwd, plane, guarded: dependsOnAsking(policy) };
  }

  const first = setUp({ ...asked, args: job?.args, model: options.model ?? asked.model });
  if (!first) throw missing;
  const fallbacks = (options.fallback ?? agent?.fallback ?? []).flatMap((name) => {
    const other = config.agents.find((candidate) => candidate.name === name);
    if (order.options?.fallback && !agentFor(config, { ...order, agent: name })) return [];
    if (options.kind === "think" && !canThink(other?.type ?? name)) return [];
    return other?.enabled === false ? [] : (setUp(other ?? { name, type: name }) ?? []);
  });
  const plan: Plan = { agents: [first, ...fallbacks], policy };
  return order.adapt?.(plan) ?? plan;
}
