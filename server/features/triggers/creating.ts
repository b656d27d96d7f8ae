import { randomUUID } from "node:crypto";
import type { Context } from "../../platform/context";
import { createOnce } from "../../platform/create-once";
import { AppError } from "../../platform/errors";
import { audienceOf } from "../threads/audience";
import { membershipIn, WRITER_ROLES } from "../workspaces/access";
import { announceTrigger, auditTrigger } from "./announce";
import { newHook } from "./calls";
import { nextTime } from "./cron";
import { triggerRelations } from "./row";
import type { NewTrigger } from "./schema";
import { checkTarget, checkThread, whenColumns } from "./settings";

const MAX_TRIGGERS_PER_PERSON = 100;

interface Created {
  id: string;
  threadId: string | null;
  /** A webhook's secret address. It is returned once, and not to a repeat. */
  url: string | null;
}

export async function createTrigger(ctx: Context, input: NewTrigger, origin: string): Promise<Created> {
  const { db, bus, actor } = ctx;
  const { id, name, when, preset } = input;
  const { workspaceId } = await membershipIn(ctx, input.workspace, WRITER_ROLES);
  const { columns, isOwnDevice } = await checkTarget(ctx, { id: workspaceId, slug: input.workspace }, input.target);
  if (preset && !isOwnDevice) {
    throw new AppError("FORBIDDEN", "Only the agent's owner may grant a preset. Leave it out, then ask them.");
  }
  if (input.threadId) await checkThread(ctx, workspaceId, input.threadId);
  const own = { workspaceId, creatorId: actor.userId };
  if ((await db.trigger.count({ where: { ...own, id: { not: id } } })) >= MAX_TRIGGERS_PER_PERSON) {
    throw new AppError("PRECONDITION_FAILED", `You have ${MAX_TRIGGERS_PER_PERSON} triggers here. Delete one first.`);
  }

  const same = { ...own, ...columns, ...whenColumns(when), id, name, threadId: input.threadId };
  const threadId = input.threadId ?? randomUUID();
  const hook = when.type === "webhook" ? newHook(origin) : undefined;
  const nextAt = when.type === "schedule" ? nextTime(when) : null;
  return createOnce<Created>(
    async () => {
      const trigger = await db.$transaction(async (tx) => {
        if (!input.threadId) {
          const members = { create: { userId: actor.userId } };
          await tx.thread.create({ data: { ...own, id: threadId, title: name, kind: "private", members } });
        }
        const data = { ...same, threadId, preset, nextAt, secretHash: hook?.secretHash };
        const created = await tx.trigger.create({ data, include: triggerRelations });
        await auditTrigger(tx, created, actor, "trigger.created");
        if (preset) await auditTrigger(tx, created, actor, "trigger.granted", `Preset ${preset}`);
        return created;
      });
      announceTrigger(bus, trigger);
      if (!input.threadId && trigger.thread) bus.announce(audienceOf(trigger.thread), { topic: "threads" });
      return { id, threadId, url: hook?.url ?? null };
    },
    async () => {
      const existing = await db.trigger.findFirst({ where: same, select: { id: true, threadId: true } });
      return existing && { ...existing, url: null };
    },
  );
}
