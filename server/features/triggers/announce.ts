import type { Bus } from "../../platform/bus";
import type { Tx } from "../../platform/database";
import type { AuditAction } from "../audit/actions";
import { audit, type AuditActor } from "../audit/record";
import { audienceOf } from "../threads/audience";
import type { TriggerRow } from "./row";

/** Tells those who may see the trigger that it changed. */
export function announceTrigger(bus: Bus, { workspaceId, thread, creator, device }: TriggerRow): void {
  const { userIds } = thread ? audienceOf(thread) : { userIds: [] };
  bus.announce({ workspaceId, userIds: userIds && [...userIds, creator.id, device.owner.id] }, { topic: "triggers" });
}

/** For what every admin reads: a trigger that they might not see goes by its id. */
export function publicName({ id, kind, name, thread }: TriggerRow): string {
  return thread?.kind === "open" ? `the ${kind} ${name}` : `the private ${kind} ${id.slice(0, 8)}`;
}

export function auditTrigger(
  tx: Tx,
  trigger: TriggerRow,
  actor: AuditActor,
  action: AuditAction,
  what?: string,
): Promise<void> {
  const { workspaceId, agent, workflow, device, creator } = trigger;
  const target = publicName(trigger);
  const runs = `Runs ${agent ? `@${agent.name}` : (workflow ?? "")} on ${device.name} for ${creator.name}`;
  return audit(tx, { workspaceId, actor, action, target, detail: what ? `${what}. ${runs}` : runs });
}
