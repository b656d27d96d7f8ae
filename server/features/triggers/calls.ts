import type { Context, Services } from "../../platform/context";
import { AppError, found } from "../../platform/errors";
import { hashSecret, newSecret } from "../../platform/secrets";
import { changeTrigger } from "./access";
import { announceTrigger, auditTrigger } from "./announce";
import { announceFired, fire, type Fired } from "./firing";
import { refusalOver } from "./obstacles";
import { lockTrigger } from "./row";
import type { ManualFiring } from "./schema";

export const HOOKS_PATH = "/api/hooks/";

export interface Started {
  /** Null if the run of an earlier call with the same key has been deleted. */
  runId: string | null;
}

export function newHook(origin: string): { url: string; secretHash: string } {
  const secret = newSecret("msh_");
  return { url: origin + HOOKS_PATH + secret, secretHash: hashSecret(secret) };
}

/** The old address stops working at once. */
export function rotateHook(ctx: Context, triggerId: string, origin: string): Promise<{ url: string }> {
  return changeTrigger(ctx, triggerId, "canEdit", async (tx, trigger) => {
    if (trigger.kind !== "webhook") throw new AppError("BAD_REQUEST", "A schedule has no address.");
    const { url, secretHash } = newHook(origin);
    await tx.trigger.update({ where: { id: triggerId }, data: { secretHash } });
    await auditTrigger(tx, trigger, ctx.actor, "trigger.rotated");
    return { url };
  });
}

/** After the commit, so that a skip stays on record. */
function answer({ bus }: Services, fired: Fired): Started {
  announceFired(bus, fired);
  if ("skipped" in fired) throw refusalOver(fired.skipped);
  return { runId: fired.runId };
}

/** `readBody` is called only for a webhook that exists and is within its rate. */
export async function callHook(
  services: Services,
  { secret, key }: { secret: string; key: string | undefined },
  readBody: () => Promise<string>,
): Promise<Started> {
  const { db, bus, guards } = services;
  const where = { secretHash: hashSecret(secret) };
  const { id } = found(await db.trigger.findUnique({ where, select: { id: true } }), "webhook");
  await guards.hookCalls(id);
  const body = await readBody();
  const { trigger, fired } = await db.$transaction(async (tx) => {
    const trigger = found(await lockTrigger(tx, id, where), "webhook");
    return { trigger, fired: await fire(tx, trigger, { source: "webhook", at: new Date(), key, body }) };
  });
  announceTrigger(bus, trigger);
  return answer(services, fired);
}

/** Works while the trigger is paused too, so that it can be tried first. */
export async function runNow(ctx: Context, { triggerId, id, body }: ManualFiring): Promise<Started> {
  const fired = await changeTrigger(ctx, triggerId, "canEdit", (tx, trigger) => {
    if (body && trigger.kind !== "webhook") throw new AppError("BAD_REQUEST", "body: is only for a webhook");
    return fire(tx, trigger, { source: "manual", at: new Date(), key: id, body, by: ctx.actor });
  });
  return answer(ctx, fired);
}
