import { type ClaimedRun, Preset } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { AppError } from "../../platform/errors";
import { changeTrigger } from "./access";
import { auditTrigger } from "./announce";
import type { Grant } from "./schema";

export function grantPreset(ctx: Context, { triggerId, preset, revision }: Grant): Promise<void> {
  return changeTrigger(ctx, triggerId, "canGrant", async (tx, trigger) => {
    if (preset && revision !== trigger.revision) {
      throw new AppError("CONFLICT", "The trigger has changed since you read it. Read it again, then grant.");
    }
    if (preset === trigger.preset) return;
    await tx.trigger.update({ where: { id: triggerId }, data: { preset } });
    if (preset) await auditTrigger(tx, trigger, ctx.actor, "trigger.granted", `Preset ${preset}`);
    else await auditTrigger(tx, trigger, ctx.actor, "trigger.grant_withdrawn");
  });
}

export const grantFields = {
  revision: true,
  trigger: { select: { id: true, name: true, revision: true, preset: true } },
} satisfies Prisma.FiringSelect;

type Levels = NonNullable<ClaimedRun["levels"]>;

/**
 * Puts a trigger's grant in the place of the agent's presets. It is read when the run starts, and a run that was queued
 * for an earlier revision gets nothing that was granted to a later one.
 */
export function underGrant(
  levels: Levels,
  firing: Prisma.FiringGetPayload<{ select: typeof grantFields }> | null,
): Levels {
  if (!firing?.trigger.preset || firing.revision !== firing.trigger.revision) return levels;
  const preset = Preset.parse(firing.trigger.preset);
  return { ...levels, agent: { rules: levels.agent?.rules ?? [], owner: preset, others: preset } };
}
