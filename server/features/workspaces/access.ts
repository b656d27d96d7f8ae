import type { Person } from "../../platform/context";
import type { Prisma, Role, Tx } from "../../platform/database";
import { AppError, found } from "../../platform/errors";

export const ADMIN_ROLES: Role[] = ["owner", "admin"];
/** Everyone but a viewer, who reads and starts nothing. */
export const WRITER_ROLES: Role[] = [...ADMIN_ROLES, "member"];

/** Every access filter builds on this one, which is what confines an API token to its workspace. */
export function workspacesOf(
  { userId, token }: Pick<Person, "userId" | "token">,
  roles?: Role[],
): Prisma.WorkspaceWhereInput {
  return {
    ...(token && { AND: { id: token.workspaceId } }),
    memberships: { some: { userId, ...(roles && { role: { in: roles } }) } },
  };
}

const anyOf = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** Takes a slug or `{ id }`. To an outsider the workspace looks missing; a member without one of `roles` is told why. */
export async function membershipIn(
  { db, actor }: { db: Tx; actor: Person },
  workspace: string | { id: string },
  roles?: Role[],
): Promise<{ workspaceId: string; role: Role }> {
  const named = typeof workspace === "string" ? { slug: workspace } : { id: workspace.id };
  const row = await db.workspace.findUnique({
    where: { ...named, AND: workspacesOf(actor) },
    select: { memberships: { where: { userId: actor.userId }, select: { workspaceId: true, role: true } } },
  });
  const membership = found(row?.memberships[0], "workspace");
  if (roles && !roles.includes(membership.role)) {
    throw new AppError(
      "FORBIDDEN",
      `This takes the role ${anyOf.format(roles)}, and yours is ${membership.role}. Ask an owner of the workspace.`,
    );
  }
  return membership;
}
