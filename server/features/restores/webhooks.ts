import type { Person } from "../../platform/context";
import type { Tx } from "../../platform/database";
import { deleteWebhook } from "../inbox/webhook";
import { auditTrigger, publicName } from "../triggers/announce";
import { triggerRelations } from "../triggers/row";
import type { RestoredCredential } from "./schema";

/** The addresses that start runs, and the one that notifications go to. That one has the id of its workspace. */
export async function restoredWebhooks(tx: Tx, workspaceId: string, restoredAt: Date): Promise<RestoredCredential[]> {
  const triggers = await tx.trigger.findMany({
    where: { workspaceId, secretHash: { not: null }, createdAt: { lte: restoredAt } },
    orderBy: { createdAt: "asc" },
    include: triggerRelations,
  });
  const outgoing = await tx.webhook.findMany({ where: { workspaceId } });
  return [
    ...triggers.map((trigger) => ({
      id: trigger.id,
      kind: "webhook" as const,
      name: `Address of ${publicName(trigger)}`,
      holder: trigger.creator.name,
    })),
    ...outgoing.map(({ url }) => ({
      id: workspaceId,
      kind: "outgoing" as const,
      name: "Notifications",
      holder: new URL(url).host,
    })),
  ];
}

/** A trigger stays, without an address until its creator makes a new one. */
export async function revokeWebhooks(tx: Tx, workspaceId: string, ids: string[], actor: Person): Promise<void> {
  const where = { id: { in: ids }, workspaceId, secretHash: { not: null } };
  const triggers = await tx.trigger.findMany({ where, include: triggerRelations });
  await tx.trigger.updateMany({ where, data: { secretHash: null } });
  for (const trigger of triggers) await auditTrigger(tx, trigger, actor, "trigger.address_revoked");
  if (ids.includes(workspaceId)) await deleteWebhook(tx, workspaceId, actor);
}
