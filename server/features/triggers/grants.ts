import { type ClaimedRun, Preset, strictest } from "@muster/connector/protocol";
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
  trigger: { select: { id: true, name: true, kind: true, revision: true, preset: true } },
} satisfies Prisma.FiringSelect;

type Levels = NonNullable<ClaimedRun["levels"]>;
type GrantedFiring = Prisma.FiringGetPayload<{ select: typeof grantFields }>;

export function automationOf(firing: GrantedFiring | null): ClaimedRun["automation"] {
  if (!firing) return undefined;
  const { id, name, preset } = firing.trigger;
  return { id, name, revision: firing.revision, hasPreset: preset !== null };
}

/**
 * Puts a trigger's grant in the place of the agent's presets. It is read when the run starts, and a run that was queued
 * for an earlier revision gets nothing that was granted to a later one.
 */
export function underGrant(levels: Levels, firing: GrantedFiring | null): Levels {
  if (!firing) return levels;
  const { revision, kind } = firing.trigger;
  const preset = firing.trigger.preset ? Preset.parse(firing.trigger.preset) : undefined;
  const granted = firing.revision === revision ? preset : undefined;
  // What an owner lets people do unasked was not meant for whoever has a webhook's address.
  const strangers = kind === "webhook" ? "ask" : undefined;
  // A grant for another revision opens nothing, but what it closes stays closed.
  const limit = preset ? strictest(preset, "ask") : strangers;
  const { owner, others, rules = [] } = levels.agent ?? {};
  const agent = { rules, owner: granted ?? strictest(owner, limit), others: granted ?? strictest(others, limit) };
  return { ...levels, agent };
}
