import type { Tx } from "../../platform/database";

/** Makes transactions that check a workspace's people or names, and then change them, take turns. */
export async function lockWorkspace(tx: Tx, workspaceId: string): Promise<void> {
  await tx.$executeRaw`SELECT 1 FROM "Workspace" WHERE id = ${workspaceId}::uuid FOR NO KEY UPDATE`;
}
