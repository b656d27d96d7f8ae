import { isFinal } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import { createOnce } from "../../platform/create-once";
import { AppError, found } from "../../platform/errors";
import { mayUse } from "../agents/access";
import { agentMeant, agentsIn, type ListedAgent, refusalToUse } from "../agents/directory";
import { threadToPostIn } from "../threads/access";
import { membershipIn, WRITER_ROLES } from "../workspaces/access";
import { runsControlledBy, runsVisibleTo } from "./access";
import { announcedFields, announceRun } from "./announce";
import { queueRun, type RunRequest } from "./queueing";
import type { NewRun, Retry } from "./schema";
import { stopRuns } from "./stopping";

async function launch(
  { db, bus, actor }: Context,
  agent: ListedAgent,
  request: Omit<RunRequest, "agent" | "requesterId">,
): Promise<{ id: string }> {
  if (!mayUse(agent, actor.userId)) throw new AppError("FORBIDDEN", refusalToUse(agent, actor.name));
  const { id, prompt, threadId = null } = request;
  const requesterId = actor.userId;
  const run = await createOnce(
    () => db.$transaction((tx) => queueRun(tx, { ...request, agent, requesterId })),
    () =>
      db.run.findFirst({ where: { id, prompt, threadId, requesterId, agentId: agent.id }, select: announcedFields }),
  );
  announceRun(bus, run);
  return { id };
}

export async function startRun(ctx: Context, { id, prompt, projectId, ...input }: NewRun): Promise<{ id: string }> {
  const { db, actor } = ctx;
  const { workspaceId } = await membershipIn(ctx, input.workspace, WRITER_ROLES);
  const agents = await agentsIn(db, workspaceId);
  const agent = agents.find((candidate) => candidate.id === input.agent) ?? agentMeant(agents, input.agent, actor);
  const project = projectId
    ? found(await db.project.findFirst({ where: { id: projectId, device: { workspaceId } } }), "project")
    : null;
  return launch(ctx, found(agent, `agent: ${input.agent}`), { id, workspaceId, prompt, project });
}

/** Asks again, as a new run: in a thread, with the project that the thread has now. */
export async function retryRun(ctx: Context, { id, runId }: Retry): Promise<{ id: string }> {
  const { db, actor } = ctx;
  const row = await db.run.findFirst({
    where: { id: runId, requesterId: actor.userId, ...runsVisibleTo(actor) },
    include: { project: true, trigger: { select: { deletedAt: true } } },
  });
  const { workspaceId, prompt, threadId, triggerId, ...run } = found(row, "run of yours");
  await membershipIn(ctx, { id: workspaceId }, WRITER_ROLES);
  if (!isFinal(run.status)) throw new AppError("CONFLICT", "That run has not ended. Stop it first.");
  const agent = (await agentsIn(db, workspaceId)).find((candidate) => candidate.id === run.agentId);
  if (run.trigger?.deletedAt) throw new AppError("CONFLICT", "The message that asked for it was deleted.");
  const thread = threadId ? await threadToPostIn(ctx, threadId) : undefined;
  if (thread?.agents.some(({ agentId, mode }) => agentId === run.agentId && mode === "off")) {
    throw new AppError("PRECONDITION_FAILED", "That agent is turned off in this thread. Change its mode first.");
  }
  const { project } = thread && triggerId ? thread : run;
  // Only what a message asked for may be handed on. A webhook's body must reach no other agent.
  const chainId = triggerId ? id : undefined;
  return launch(ctx, found(agent, "agent"), { id, workspaceId, prompt, threadId, triggerId, project, chainId });
}

/** Stops the run, and with it the rest of its chain of hand-offs. */
export async function cancelRun(ctx: Context, runId: string): Promise<void> {
  const run = await ctx.db.run.findFirst({
    where: { id: runId, ...runsControlledBy(ctx.actor) },
    select: { chainId: true },
  });
  const { chainId } = found(run, "run of yours");
  const where = chainId ? { chainId } : { id: runId };
  // This waits for any end that is being committed, so that the hand-offs it makes are found below.
  await ctx.db.run.updateMany({ where: { ...where, endedAt: null }, data: { cancelRequested: true } });
  await stopRuns(ctx, where);
}
