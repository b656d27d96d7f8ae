import { isFinal, RunOptions } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import { AppError, found } from "../../platform/errors";
import { agentsIn } from "../agents/directory";
import { refuseIfOff, threadToPostIn } from "../threads/access";
import { fireAgain } from "../triggers/firing";
import { membershipIn, WRITER_ROLES } from "../workspaces/access";
import { runsControlledBy, runsVisibleTo } from "./access";
import { launch } from "./launch";
import type { Retry } from "./schema";
import { stopRuns } from "./stopping";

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
  const { workspaceId, prompt, threadId, triggerId, passedOnBy, firing, ...run } = found(row, "run of yours");
  await membershipIn(ctx, { id: workspaceId }, WRITER_ROLES);
  if (run.kind === "check") throw new AppError("BAD_REQUEST", "Run a check again from the review of its changes.");
  if (!isFinal(run.status)) throw new AppError("CONFLICT", "That run has not ended. Stop it first.");
  const agent = (await agentsIn(db, workspaceId)).find((candidate) => candidate.id === run.agentId);
  if (run.trigger?.deletedAt) throw new AppError("CONFLICT", "The message that asked for it was deleted.");
  // Without its automation, a webhook's body would pass for the requester's own words.
  if (run.kind === "reply" && !triggerId && !firing) {
    throw new AppError("CONFLICT", "The thread or the automation that asked for it was deleted.");
  }
  const thread = threadId ? await threadToPostIn(ctx, threadId) : undefined;
  if (thread) refuseIfOff(thread, run.agentId);
  const { project } = thread && triggerId ? thread : run;
  // Only what a message asked for may be handed on. A webhook's body must reach no other agent.
  const chainId = triggerId ? id : undefined;
  const options = RunOptions.nullable().parse(run.options) ?? undefined;
  const request = {
    id,
    workspaceId,
    kind: run.kind,
    prompt,
    threadId,
    triggerId,
    project,
    chainId,
    passedOnBy,
    options,
  };
  // It stays the automation's, or a webhook's body would get all that its creator may do unasked.
  return launch(ctx, found(agent, "agent"), request, firing && ((tx) => fireAgain(tx, firing, id, actor)));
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
