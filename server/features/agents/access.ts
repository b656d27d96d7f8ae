import type { Person } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { devicesOwnedBy } from "../devices/access";

export function agentsOwnedBy(person: Person): Prisma.AgentWhereInput {
  return { activeName: { not: null }, device: devicesOwnedBy(person) };
}

/** Whether a member of its workspace may set an agent to work. An agent answers only its owner. */
export function mayUse(agent: { device: { ownerId: string } }, userId: string): boolean {
  return agent.device.ownerId === userId;
}
