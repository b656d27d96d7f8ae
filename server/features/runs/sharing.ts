import type { Context } from "../../platform/context";
import { AppError, found } from "../../platform/errors";
import { audit } from "../audit/record";
import { runsControlledBy, runsShareableBy } from "./access";
import type { RunSharing } from "./schema";
import { readTree } from "./tree";

/** Opens a run, and those that it started, to the workspace, or closes them again. */
export async function shareRun(ctx: Context, { runId, shared }: RunSharing): Promise<void> {
  const { db, bus, actor } = ctx;
  const run = await db.run.findFirst({
    where: { id: runId, requesterId: actor.userId, AND: runsControlledBy(actor) },
    select: { workspaceId: true, agent: { select: { name: true } } },
  });
  const { workspaceId, agent } = found(run, "run of yours");
  const shareable = runsShareableBy(actor);
  if ((await db.run.count({ where: { id: runId, ...shareable } })) === 0) {
    throw new AppError("PRECONDITION_FAILED", "Only a run outside a thread can be shared, and only once it has ended.");
  }
  const ids = [runId, ...(await readTree(ctx, runId)).items.map(({ id }) => id)];
  await db.$transaction(async (tx) => {
    const where = { id: { in: ids }, isShared: !shared, ...shareable };
    const { count } = await tx.run.updateMany({ where, data: { isShared: shared } });
    const action = shared ? "agent.run_shared" : "agent.run_unshared";
    if (count > 0) await audit(tx, { workspaceId, actor, action, target: agent.name });
  });
  bus.announce({ workspaceId }, { topic: "run", runId, threadId: null });
}
