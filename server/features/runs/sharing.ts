import type { Context } from "../../platform/context";
import { AppError, found } from "../../platform/errors";
import { audit } from "../audit/record";
import { runsShareableBy, runsUnshareableBy, runsVisibleTo } from "./access";
import type { RunSharing } from "./schema";
import { readTree } from "./tree";

const WHO_MAY_SHARE = "A run outside a thread can be shared by its requester, once it has ended.";

/** Opens a run, and those that it started, to the workspace, or closes them again. */
export async function shareRun(ctx: Context, { runId, shared }: RunSharing): Promise<void> {
  const { db, bus, actor } = ctx;
  const select = { workspaceId: true, isShared: true, agent: { select: { name: true } } };
  const run = await db.run.findFirst({ where: { id: runId, AND: runsVisibleTo(actor) }, select });
  const { workspaceId, isShared, agent } = found(run, "run");
  if (isShared === shared) return;
  const allowed = shared ? runsShareableBy(actor) : runsUnshareableBy(actor);
  if ((await db.run.count({ where: { id: runId, ...allowed } })) === 0) {
    throw new AppError(
      "FORBIDDEN",
      shared ? WHO_MAY_SHARE : "Only its requester, its agent's owner or an admin can close it.",
    );
  }
  const ids = [runId, ...(await readTree(ctx, runId)).items.map(({ id }) => id)];
  await db.$transaction(async (tx) => {
    const where = { id: { in: ids }, ...allowed };
    await tx.run.updateMany({ where, data: { isShared: shared } });
    const action = shared ? "agent.run_shared" : "agent.run_unshared";
    await audit(tx, { workspaceId, actor, action, target: agent.name });
  });
  bus.announce({ workspaceId }, { topic: "run", runId, threadId: null });
}
