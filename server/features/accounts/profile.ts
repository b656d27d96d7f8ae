import type { Context } from "../../platform/context";
import type { Role } from "../../platform/database";
import { workspacesOf } from "../workspaces/access";
import { rolesManagedBy } from "../workspaces/roles";

export interface Profile {
  user: { id: string; name: string; email: string; handle: string };
  workspaces: {
    slug: string;
    name: string;
    role: Role;
    pausedAt: Date | null;
    awaitsReview: boolean;
    managedRoles: Role[];
  }[];
}

export async function getProfile({ db, actor }: Context): Promise<Profile> {
  const { memberships, ...user } = await db.user.findUniqueOrThrow({
    where: { id: actor.userId },
    select: {
      id: true,
      name: true,
      email: true,
      handle: true,
      memberships: {
        where: { workspace: workspacesOf(actor) },
        select: { role: true, workspace: { select: { slug: true, name: true, pausedAt: true, awaitsReview: true } } },
        orderBy: { createdAt: "asc" },
      },
    },
  });
  return {
    user,
    workspaces: memberships.map(({ role, workspace }) => ({ ...workspace, role, managedRoles: rolesManagedBy(role) })),
  };
}

export async function renameSelf({ db, bus, actor }: Context, name: string): Promise<void> {
  const { memberships } = await db.user.update({
    where: { id: actor.userId },
    data: { name },
    select: { memberships: true },
  });
  for (const { workspaceId } of memberships) bus.announce({ workspaceId }, { topic: "people" });
}
