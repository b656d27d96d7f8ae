import type { Context } from "../../platform/context";
import { membershipIn } from "../workspaces/access";
import { notificationsVisibleTo } from "./access";

export interface InboxCount {
  /** Approvals and questions that are open. */
  waiting: number;
  /** Unread mentions and ended runs, by the id of their thread, else of their run. */
  unread: Record<string, number>;
}

/** Counting stops here, so that an inbox that nobody reads stays cheap. */
const MAX_COUNTED = 100;

export async function countInbox(ctx: Context, workspace: string): Promise<InboxCount> {
  const { workspaceId } = await membershipIn(ctx, workspace);
  const rows = await ctx.db.notification.findMany({
    where: { workspaceId, readAt: null, ...notificationsVisibleTo(ctx.actor) },
    select: { kind: true, placeId: true },
    orderBy: { createdAt: "desc" },
    take: MAX_COUNTED,
  });
  const count: InboxCount = { waiting: 0, unread: {} };
  for (const { kind, placeId } of rows) {
    if (kind === "ask") count.waiting++;
    else count.unread[placeId] = (count.unread[placeId] ?? 0) + 1;
  }
  return count;
}
