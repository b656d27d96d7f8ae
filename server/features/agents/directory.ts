import type { Person } from "../../platform/context";
import type { Prisma, Tx } from "../../platform/database";
import { isOnline, presenceFields } from "../devices/presence";

const agentFields = {
  id: true,
  name: true,
  type: true,
  enabled: true,
  device: {
    select: { id: true, name: true, ownerId: true, owner: { select: { id: true, name: true } }, ...presenceFields },
  },
} satisfies Prisma.AgentSelect;

export type ListedAgent = Prisma.AgentGetPayload<{ select: typeof agentFields }>;

export function agentsIn(db: Tx, workspaceId: string): Promise<ListedAgent[]> {
  return db.agent.findMany({
    where: { workspaceId, activeName: { not: null } },
    select: agentFields,
    orderBy: { name: "asc" },
  });
}

export function isReady(agent: ListedAgent): boolean {
  return agent.enabled && isOnline(agent.device);
}

/** The agent that `person` means by `name`: the one so named, else their own of that type. */
export function agentMeant(agents: ListedAgent[], name: string, person: Person): ListedAgent | undefined {
  const own = agents.filter((agent) => agent.device.ownerId === person.userId);
  const ofType = own.filter((agent) => agent.type === name);
  // One's own come first for a bare type, so that nobody can catch others' mentions by naming an agent `claude`.
  return (
    own.find((agent) => agent.name === name) ??
    own.find((agent) => agent.name === `${name}-${person.handle}`) ??
    ofType.find(isReady) ??
    ofType[0] ??
    agents.find((agent) => agent.name === name)
  );
}

export function refusalToUse(agent: ListedAgent): string {
  return `@${agent.name} answers only its owner, ${agent.device.owner.name}.`;
}
