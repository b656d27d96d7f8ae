import type { Context } from "../../platform/context";
import { AppError, found } from "../../platform/errors";
import { stopRuns } from "../runs/stopping";
import { changeTrigger, triggersVisibleTo } from "./access";
import { announceTrigger, auditTrigger } from "./announce";
import { nextTime } from "./cron";
import { scheduleOf, type TriggerRow, triggerRelations } from "./row";
import type { TriggerChange } from "./schema";
import { checkTarget, checkThread, whenColumns } from "./settings";

function differs(trigger: TriggerRow, columns: Partial<TriggerRow> = {}): boolean {
  return (Object.keys(columns) as (keyof TriggerRow)[]).some((key) => columns[key] !== trigger[key]);
}

function nextAtOf(trigger: Pick<TriggerRow, "cron" | "timeZone" | "paused">): Date | null {
  const schedule = scheduleOf(trigger);
  return schedule && !trigger.paused ? nextTime(schedule) : null;
}

/** A grant is for what the device's owner read. It outlasts a change of that only if they made the change. */
export async function updateTrigger(
  ctx: Context,
  { triggerId, name, threadId, ...wanted }: TriggerChange,
): Promise<void> {
  const { db, bus, actor } = ctx;
  const row = await db.trigger.findFirst({
    where: { id: triggerId, AND: triggersVisibleTo(actor) },
    select: { workspace: { select: { id: true, slug: true } } },
  });
  const { workspace } = found(row, "trigger");
  const target = wanted.target && (await checkTarget(ctx, workspace, wanted.target));
  if (threadId) await checkThread(ctx, workspace.id, threadId);
  const when = wanted.when && whenColumns(wanted.when);
  const work = { ...target?.columns, ...(threadId && { threadId }) };

  const after = await changeTrigger(ctx, triggerId, "canEdit", async (tx, before) => {
    if (when && when.kind !== before.kind) {
      throw new AppError("BAD_REQUEST", `A ${before.kind} cannot become a ${when.kind}. Create a new trigger.`);
    }
    const [isRetimed, isRevised] = [differs(before, when), differs(before, work)];
    const changed = [name && name !== before.name && "name", isRetimed && "timing", isRevised && "work"].filter(
      Boolean,
    );
    if (changed.length === 0) return before;
    const keepsGrant = !isRevised || (before.device.owner.id === actor.userId && (target?.isOwnDevice ?? true));
    const trigger = await tx.trigger.update({
      where: { id: triggerId },
      data: {
        name,
        ...when,
        ...work,
        nextAt: isRetimed ? nextAtOf({ ...before, ...when }) : undefined,
        revision: { increment: isRevised ? 1 : 0 },
        preset: keepsGrant ? undefined : null,
      },
      include: triggerRelations,
    });
    await auditTrigger(tx, trigger, actor, "trigger.changed", `Changed its ${changed.join(", ")}`);
    if (before.preset && !keepsGrant)
      await auditTrigger(tx, before, actor, "trigger.grant_withdrawn", "By changing it");
    return trigger;
  });
  // Another thread or device brings other viewers.
  announceTrigger(bus, after);
}

/** Times that pass while it is paused are not made up for. */
export function setTriggerPaused(ctx: Context, triggerId: string, paused: boolean): Promise<void> {
  return changeTrigger(ctx, triggerId, paused ? "canStop" : "canEdit", async (tx, trigger) => {
    if (trigger.paused === paused) return;
    await tx.trigger.update({ where: { id: triggerId }, data: { paused, nextAt: nextAtOf({ ...trigger, paused }) } });
    await auditTrigger(tx, trigger, ctx.actor, paused ? "trigger.paused" : "trigger.resumed");
  });
}

/** Stops the runs that have not begun. The others and its thread stay. */
export async function deleteTrigger(ctx: Context, triggerId: string): Promise<void> {
  const queued = await changeTrigger(ctx, triggerId, "canStop", async (tx, trigger) => {
    const runs = await tx.run.updateManyAndReturn({
      where: { status: "queued", firing: { triggerId } },
      data: { cancelRequested: true },
      select: { id: true },
    });
    await tx.trigger.delete({ where: { id: triggerId } });
    await auditTrigger(tx, trigger, ctx.actor, "trigger.deleted");
    return runs;
  });
  await stopRuns(ctx, { id: { in: queued.map(({ id }) => id) } });
}
