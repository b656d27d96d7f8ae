import { storable } from "@muster/connector/protocol";
import type { Tx } from "../../platform/database";
import type { AuditAction } from "./actions";

/** A `Person` fits. What is no person, such as a device, has only a name. */
export interface AuditActor {
  name: string;
  userId?: string;
  token?: { name: string };
}

/** Every admin reads `target` and `detail`, for ever: they must hold nothing of a thread or a run. */
export interface AuditRecord {
  /** For what may be reported twice, and is to be recorded once. */
  id?: string;
  workspaceId: string;
  actor: AuditActor;
  action: AuditAction;
  target?: string;
  detail?: string;
  askId?: string;
}

/** Call it in the transaction that makes the change, so that neither exists without the other. */
export async function audit(tx: Tx, { actor, target = "", detail = "", ...entry }: AuditRecord): Promise<void> {
  await tx.auditEntry.createMany({
    data: {
      ...entry,
      target,
      detail,
      actorId: actor.userId,
      actorName: storable(actor.name),
      tokenName: actor.token?.name,
    },
    skipDuplicates: true,
  });
}

/** Records what concerns a whole account in each of its workspaces. */
export async function auditAccount(tx: Tx, userId: string, record: Omit<AuditRecord, "workspaceId">): Promise<void> {
  for (const { workspaceId } of await tx.membership.findMany({ where: { userId } })) {
    await audit(tx, { ...record, workspaceId });
  }
}
