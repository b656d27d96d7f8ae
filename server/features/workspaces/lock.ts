import type { Context } from "../../platform/context";
import type { Role, Tx } from "../../platform/database";
import { membershipIn } from "./access";

/** Makes transactions that check a workspace's people or names, and then change them, take turns. */
export async function lockWorkspace(tx: Tx, workspaceId: string): Promise<void> {
  await tx.$executeRaw`SELECT 1 FROM "Workspace" WHERE id = ${workspaceId}::uuid FOR NO KEY UPDATE`;
}

/** Runs `change` in turn with every change of roles, so that the actor's own still holds when it commits. */
export async function asMember<Result>(
  ctx: Context,
  { workspace, roles }: { workspace: string; roles?: Role[] },
  change: (tx: Tx, membership: { workspaceId: string; role: Role }) => Promise<Result>,
): Promise<Result> {
  const { workspaceId } = await membershipIn(ctx, workspace, roles);
  return ctx.db.$transaction(async (tx) => {
    await lockWorkspace(tx, workspaceId);
    return change(tx, await membershipIn({ db: tx, actor: ctx.actor }, workspace, roles));
  });
}
