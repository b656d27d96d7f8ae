import type { Tx } from "../../platform/database";

/** The name that a device's job or workflow speaks under. Nobody's may pass for the agent of another person. */
export async function standInName(db: Tx, workspaceId: string, ownerId: string, name: string): Promise<string> {
  const taken = await db.agent.count({
    where: { workspaceId, activeName: name, device: { ownerId: { not: ownerId } } },
  });
  if (taken === 0) return name;
  const { handle } = await db.user.findUniqueOrThrow({ where: { id: ownerId }, select: { handle: true } });
  return `${name} (${handle})`;
}
