import type { Prisma, Tx } from "../../platform/database";
import { sharingFields } from "../agents/access";
import { audienceFields } from "../threads/audience";
import type { Schedule } from "./cron";

export const triggerRelations = {
  workspace: { select: { pausedAt: true } },
  creator: { select: { id: true, name: true, memberships: { select: { workspaceId: true, role: true } } } },
  device: {
    select: {
      id: true,
      ownerId: true,
      name: true,
      workflows: true,
      unpairedAt: true,
      owner: { select: { id: true, name: true } },
    },
  },
  agent: { select: { id: true, name: true, activeName: true, ...sharingFields } },
  project: true,
  thread: {
    select: { ...audienceFields, title: true, archivedAt: true, agents: { select: { agentId: true, mode: true } } },
  },
} satisfies Prisma.TriggerInclude;

export type TriggerRow = Prisma.TriggerGetPayload<{ include: typeof triggerRelations }>;

/** Holds the row until the commit, so that whatever servers there are take turns with it. */
export async function lockTrigger(tx: Tx, id: string, where: Prisma.TriggerWhereInput): Promise<TriggerRow | null> {
  await tx.$executeRaw`SELECT 1 FROM "Trigger" WHERE id = ${id}::uuid FOR NO KEY UPDATE`;
  return tx.trigger.findFirst({ where: { id, AND: where }, include: triggerRelations });
}

export function scheduleOf({ cron, timeZone }: Pick<TriggerRow, "cron" | "timeZone">): Schedule | null {
  return cron && timeZone ? { cron, timeZone } : null;
}

export function inputOf({ prompt }: TriggerRow): unknown {
  return prompt === "" ? undefined : JSON.parse(prompt);
}
