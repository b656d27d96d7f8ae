import type { RunOptions } from "@muster/connector/protocol";
import type { Context, Person } from "../../platform/context";
import type { Project } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { mayUse } from "../agents/access";
import { agentMeant, agentsIn, isReady, type ListedAgent, refusalToUse } from "../agents/directory";
import { refuseIfOff, threadToPostIn } from "../threads/access";
import { membershipIn, WRITER_ROLES } from "../workspaces/access";
import { launch } from "./launch";
import type { NewRun } from "./schema";

function agentNamed(agents: ListedAgent[], name: string, actor: Person): ListedAgent {
  const agent = found(agents.find(({ id }) => id === name) ?? agentMeant(agents, name, actor), `agent: ${name}`);
  if (!mayUse(agent, actor.userId)) throw new AppError("FORBIDDEN", refusalToUse(agent, actor.name));
  return agent;
}

/** One's own before another's, and one that can start now before one that cannot. A bare model suits only a `think`. */
function firstAgent(agents: ListedAgent[], kind: NewRun["kind"], { userId }: Person): ListedAgent {
  const rank = (agent: ListedAgent): number =>
    Number(agent.device.ownerId !== userId) * 4 +
    Number(!isReady(agent)) * 2 +
    Number((agent.type === "model") !== (kind === "think"));
  const [agent] = agents.filter((other) => mayUse(other, userId)).sort((a, b) => rank(a) - rank(b));
  if (agent) return agent;
  throw new AppError("NOT_FOUND", "You may use no agent here. Connect one, or ask an owner to share theirs.");
}

/** As the device knows them. A run stays on one device, and each agent must be one that the actor may use. */
async function fallbackOn(ctx: Context, agents: ListedAgent[], asked: ListedAgent, names: string[]): Promise<string[]> {
  const others = names.map((name) => agentNamed(agents, name, ctx.actor));
  const stranger = others.find(({ device }) => device.id !== asked.device.id);
  if (stranger) throw new AppError("BAD_REQUEST", `fallback: @${stranger.name} is not on the device of @${asked.name}`);
  const rows = await ctx.db.agent.findMany({ where: { id: { in: others.map(({ id }) => id) } } });
  return others.flatMap(({ id }) => rows.find((row) => row.id === id)?.localName ?? []);
}

async function projectNamed({ db }: Context, { device }: ListedAgent, name: string): Promise<Project> {
  const projects = await db.project.findMany({ where: { deviceId: device.id, removedAt: null } });
  const [project, second] = projects.filter((other) => other.name.toLowerCase() === name.toLowerCase());
  if (second) throw new AppError("BAD_REQUEST", `${device.name} has several projects named ${name}. Pass projectId.`);
  if (project) return project;
  const known = projects.map((other) => other.name).join(", ") || "none";
  throw new AppError("NOT_FOUND", `${device.name} has no project named ${name}. Name one of its projects: ${known}.`);
}

function refuseOwnersOptions({ safety, model }: RunOptions, { name, device }: ListedAgent, actor: Person): void {
  const option = safety === false ? "safety: false" : model && "a model";
  if (!option || device.ownerId === actor.userId) return;
  throw new AppError("FORBIDDEN", `Only the owner of @${name}, ${device.owner.name}, may pass ${option}.`);
}

export async function startRun(ctx: Context, input: NewRun): Promise<{ id: string }> {
  const { db, actor } = ctx;
  const { workspace, id, kind, prompt, agent: name, project: projectName, projectId, threadId, ...options } = input;
  const { workspaceId } = await membershipIn(ctx, workspace, WRITER_ROLES);
  const agents = await agentsIn(db, workspaceId);
  // A repeat goes to the agent that the first one got, whichever would be chosen now.
  const earlier = name ? null : await db.run.findFirst({ where: { id, requesterId: actor.userId, workspaceId } });
  const wanted = name ?? earlier?.agentId;
  const agent = wanted ? agentNamed(agents, wanted, actor) : firstAgent(agents, kind, actor);
  refuseOwnersOptions(options, agent, actor);
  if (options.fallback) options.fallback = await fallbackOn(ctx, agents, agent, options.fallback);

  const thread = threadId ? await threadToPostIn(ctx, threadId) : undefined;
  if (thread) refuseIfOff(found(thread.workspaceId === workspaceId ? thread : null, "thread"), agent.id);
  const project = projectId
    ? found(await db.project.findFirst({ where: { id: projectId, device: { workspaceId } } }), "project")
    : projectName
      ? await projectNamed(ctx, agent, projectName)
      : (thread?.project ?? null);
  return launch(ctx, agent, { id, workspaceId, kind, prompt, project, threadId, options });
}
