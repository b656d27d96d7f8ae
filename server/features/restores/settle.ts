import type { Answer } from "@muster/connector/protocol";
import { type Db, Prisma, type Tx } from "../../platform/database";
import { UNSETTLED } from "../../platform/database/backup/load";
import { auditApproval } from "../audit/approvals";
import { audit } from "../audit/record";
import { endRun } from "../runs/ending";

const EXPIRED: Answer = { decision: "deny", note: "The server was restored from a backup, so this request expired." };
const OPERATOR = { name: "The server's operator" };

async function settle(tx: Tx): Promise<void> {
  await tx.$executeRaw`DROP TABLE ${Prisma.raw(UNSETTLED)}`;
  for (const { id } of await tx.run.findMany({ where: { status: "queued" }, select: { id: true } })) {
    await endRun(tx, id, { status: "queued" }, { status: "cancelled" });
  }
  const asks = await tx.ask.updateManyAndReturn({
    where: { settledAt: null },
    data: { answer: JSON.stringify(EXPIRED) },
    select: { id: true, kind: true },
  });
  for (const { id, kind } of asks) if (kind === "approval") await auditApproval(tx, id, EXPIRED, OPERATOR);
  await tx.trigger.updateMany({ data: { paused: true, nextAt: null } });
  await tx.notification.updateMany({ where: { dispatched: false }, data: { dispatched: true } });
  await tx.device.updateMany({ data: { socketId: null } });
  await tx.pairingCode.deleteMany();
  await tx.invite.deleteMany();
  const workspaces = await tx.workspace.updateManyAndReturn({ data: { restoredAt: new Date(), awaitsReview: true } });
  for (const { id } of workspaces) {
    await audit(tx, { workspaceId: id, actor: OPERATOR, action: "workspace.restored" });
  }
}

/**
 * What was waiting when a backup was taken may have happened since, so none of it may start from the restored rows.
 * Does nothing unless a restore has left that to do.
 */
export async function settleRestore(db: Db): Promise<void> {
  await db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${UNSETTLED}))`;
    if (await tx.$executeRaw`SELECT FROM pg_tables WHERE schemaname = 'public' AND tablename = ${UNSETTLED}`) {
      await settle(tx);
    }
  });
}
