import type { Context } from "../../platform/context";
import type { Role } from "../../platform/database";
import { type Page, wholeList } from "../../platform/page";
import { membershipIn } from "./access";

export interface MemberView {
  id: string;
  name: string;
  handle: string;
  email: string;
  role: Role;
  /** Has the workspace open. */
  online: boolean;
}

export async function listMembers(ctx: Context, workspace: string): Promise<Page<MemberView>> {
  const { workspaceId } = await membershipIn(ctx, workspace);
  const present = await ctx.bus.presentIn(workspaceId);
  const members = await ctx.db.membership.findMany({
    where: { workspaceId },
    select: { role: true, user: { select: { id: true, name: true, handle: true, email: true } } },
    orderBy: { user: { handle: "asc" } },
  });
  // The caller's own socket may still be on its way.
  present.add(ctx.actor.userId);
  return wholeList(members.map(({ role, user }) => ({ ...user, role, online: present.has(user.id) })));
}
