import type { Person } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { devicesOwnedBy } from "../devices/access";

export function agentsOwnedBy(person: Person): Prisma.AgentWhereInput {
  return { activeName: { not: null }, device: devicesOwnedBy(person) };
}

export const sharingFields = { sharedWithAll: true, shares: { select: { userId: true } } } as const;

interface Shared {
  sharedWithAll: boolean;
  shares: { userId: string }[];
}

/** Whether someone who may start runs in its workspace may set an agent to work. */
export function mayUse(agent: Shared & { device: { ownerId: string } }, userId: string): boolean {
  return (
    agent.device.ownerId === userId || agent.sharedWithAll || agent.shares.some((share) => share.userId === userId)
  );
}
