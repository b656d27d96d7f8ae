import { isFinal, RunOptions } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import { createOnce } from "../../platform/create-once";
import type { Firing } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { mayUse } from "../agents/access";
import { agentsIn, type ListedAgent, refusalToUse } from "../agents/directory";
import { audit } from "../audit/record";
import { threadToPostIn, type WritableThread } from "../threads/access";
import { membershipIn, WRITER_ROLES } from "../workspaces/access";
import { runsControlledBy, runsVisibleTo } from "./access";
import { announcedFields, announceRun } from "./announce";
import { queueRun, type RunRequest } from "./queueing";
import type { Retry } from "./schema";
import { stopRuns } from "./stopping";

export async function launch(
  { db, bus, actor }: Context,
  agent: ListedAgent,
  request: Omit<RunRequest, "agent" | "requesterId">,
  firing?: Pick<Firing, "triggerId" | "revision"> | null,
): Promise<{ id: string }> {
  if (!mayUse(agent, actor.userId)) throw new AppError("FORBIDDEN", refusalToUse(agent, actor.name));
  const { id, workspaceId, kind, prompt, project, threadId = null, options } = request;
  const requesterId = actor.userId;
  const same = {
    id,
    kind,
    prompt,
    threadId,
    requesterId,
    agentId: agent.id,
    ...(options && { options: { equals: options } }),
    // Another device's project stands for its checkout on this one.
    ...((!project || project.deviceId === agent.device.id) && { projectId: project?.id ?? null }),
  };
  const run = await createOnce(
    () =>
      db.$transaction(async (tx) => {
        if (options?.safety === false)
          await audit(tx, { workspaceId, actor, action: "agent.safety_lifted", target: agent.name });
        const queued = await queueRun(tx, { ...request, agent, requesterId });
        if (firing) await tx.firing.create({ data: { ...firing, source: "manual", at: new Date(), runId: id } });
        return queued;
      }),
    () => db.run.findFirst({ where: same, select: announcedFields }),
  );
  announceRun(bus, run);
  return { id };
}

export function agentIsOff(): AppError {
  return new AppError("PRECONDITION_FAILED", "That agent is turned off in this thread. Change its mode first.");
}

export function refuseIfOff(thread: WritableThread, agentId: string): void {
  if (thread.agents.some((seat) => seat.agentId === agentId && seat.mode === "off")) throw agentIsOff();
}

/** Asks again, as a new run: in a thread, with the project that the thread has now. */
export async function retryRun(ctx: Context, { id, runId }: Retry): Promise<{ id: string }> {
  const { db, actor } = ctx;
  const row = await db.run.findFirst({
    where: { id: runId, requesterId: actor.userId, ...runsVisibleTo(actor) },
    include: {
      project: true,
      trigger: { select: { deletedAt: true } },
      firing: { select: { triggerId: true, revision: true } },
    },
  });
  const { workspaceId, prompt, threadId, triggerId, ...run } = found(row, "run of yours");
  await membershipIn(ctx, { id: workspaceId }, WRITER_ROLES);
  if (run.kind === "check") throw new AppError("BAD_REQUEST", "Run a check again from the review of its changes.");
  if (!isFinal(run.status)) throw new AppError("CONFLICT", "That run has not ended. Stop it first.");
  const agent = (await agentsIn(db, workspaceId)).find((candidate) => candidate.id === run.agentId);
  if (run.trigger?.deletedAt) throw new AppError("CONFLICT", "The message that asked for it was deleted.");
  // Without its automation, a webhook's body would pass for the requester's own words.
  if (run.kind === "reply" && !triggerId && !run.firing) {
    throw new AppError("CONFLICT", "The thread or the automation that asked for it was deleted.");
  }
  const thread = threadId ? await threadToPostIn(ctx, threadId) : undefined;
  if (thread) refuseIfOff(thread, run.agentId);
  const { project } = thread && triggerId ? thread : run;
  // Only what a message asked for may be handed on. A webhook's body must reach no other agent.
  const chainId = triggerId ? id : undefined;
  const options = RunOptions.nullable().parse(run.options) ?? undefined;
  const request = { id, workspaceId, kind: run.kind, prompt, threadId, triggerId, project, chainId, options };
  // It stays the automation's, or a webhook's body would get all that its creator may do unasked.
  return launch(ctx, found(agent, "agent"), request, run.firing);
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
