import type { Context, Person } from "../../platform/context";
import type { Prisma, Tx } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { isOnline, presenceFields } from "../devices/presence";
import { mayUse, sharingFields } from "./access";

const agentFields = {
  id: true,
  name: true,
  type: true,
  enabled: true,
  ...sharingFields,
  device: {
    select: { id: true, name: true, ownerId: true, owner: { select: { id: true, name: true } }, ...presenceFields },
  },
} satisfies Prisma.AgentSelect;

export type ListedAgent = Prisma.AgentGetPayload<{ select: typeof agentFields }>;

export async function agentsIn(db: Tx, workspaceId: string): Promise<ListedAgent[]> {
  // Through the workspace's key, so that every mention is the same statement, planned once.
  const workspace = await db.workspace.findUnique({
    where: { id: workspaceId },
    select: { agents: { where: { activeName: { not: null } }, select: agentFields, orderBy: { name: "asc" } } },
  });
  return workspace?.agents ?? [];
}

export function isReady(agent: ListedAgent): boolean {
  return agent.enabled && isOnline(agent.device);
}

/** The agent that `person` means by `name`: the one so named, else their own of that type. */
export function agentMeant(
  agents: ListedAgent[],
  name: string,
  person: Pick<Person, "userId" | "handle">,
): ListedAgent | undefined {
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

export function refusalToUse(agent: ListedAgent, personName: string): string {
  return `@${agent.name} is not shared with ${personName}. Ask its owner, ${agent.device.owner.name}, to share it.`;
}

export async function usableAgent({ db, actor }: Context, workspaceId: string, agentId: string): Promise<ListedAgent> {
  const row = await db.agent.findFirst({
    where: { id: agentId, workspaceId, activeName: { not: null } },
    select: agentFields,
  });
  const agent = found(row, "agent");
  if (!mayUse(agent, actor.userId)) throw new AppError("FORBIDDEN", refusalToUse(agent, actor.name));
  return agent;
}
