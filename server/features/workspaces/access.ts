import type { Context } from "../../platform/context";
import type { Prisma, Role } from "../../platform/database";
import { found } from "../../platform/errors";

export const ADMIN_ROLES: Role[] = ["owner", "admin"];

export function workspacesOf(userId: string, roles?: Role[]): Prisma.WorkspaceWhereInput {
  return { memberships: { some: { userId, ...(roles && { role: { in: roles } }) } } };
}

export async function membershipIn({ db, actor }: Context, slug: string): Promise<{ workspaceId: string; role: Role }> {
  const membership = await db.membership.findFirst({
    where: { userId: actor.userId, workspace: { slug } },
    select: { workspaceId: true, role: true },
  });
  return found(membership, "workspace");
}
