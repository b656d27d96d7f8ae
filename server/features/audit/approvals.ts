import { type Answer, type DeviceProfile, isUnanswered } from "@muster/connector/protocol";
import { v5 as derive } from "uuid";
import type { Device, Tx } from "../../platform/database";
import { audit, type AuditActor } from "./record";

/** Without an actor, the answer is one that the run's device recorded by itself. */
export async function auditApproval(tx: Tx, askId: string, answer: Answer, actor?: AuditActor): Promise<void> {
  const { workspaceId, agent, device } = await tx.run.findFirstOrThrow({
    where: { asks: { some: { id: askId } } },
    select: { workspaceId: true, agent: { select: { name: true } }, device: { select: { name: true } } },
  });
  const silence = isUnanswered(answer) ? "The run ended first" : "Nobody answered in time";
  const onDevice = answer.by === undefined ? silence : "Answered on the device";
  const remembered = answer.remember ? `Remembered for the ${answer.remember}` : [];
  await audit(tx, {
    workspaceId,
    askId,
    actor: actor ?? { name: `Device ${device.name}` },
    action: answer.decision === "allow" ? "approval.allowed" : "approval.denied",
    target: `@${agent.name}`,
    detail: [actor ? [] : onDevice, remembered].flat().join(". "),
  });
}

export async function auditRevokedOnDevice(
  tx: Tx,
  { id: deviceId, workspaceId, name }: Device,
  grants: DeviceProfile["revokedGrants"] = [],
): Promise<void> {
  for (const { id, agent: localName } of grants) {
    const agent = await tx.agent.findUnique({ where: { deviceId_localName: { deviceId, localName } } });
    await audit(tx, {
      id: derive(id, deviceId),
      workspaceId,
      actor: { name: `Device ${name}` },
      action: "approval.revoked",
      target: `@${agent?.name ?? localName}`,
      detail: `Grant ${id.slice(0, 8)}`,
    });
  }
}
