import type { Context } from "../../platform/context";
import { olderThan, type Page, timeCursor, toPage } from "../../platform/page";
import { membershipIn } from "../workspaces/access";
import { notificationsVisibleTo } from "./access";
import { announceInbox } from "./dispatch";
import { type Item, itemFields, itemOf } from "./item";
import type { InboxQuery, ReadMark } from "./schema";

export interface InboxCount {
  /** Approvals and questions that are open. */
  waiting: number;
  /** Unread news, by the id of its thread, else of its run or autopilot. */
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

/** Mentions, ended runs and autopilots' notices, newest first. What is open to answer is in `approvals.list` and `questions.list`. */
export async function listInbox(ctx: Context, { workspace, cursor, limit }: InboxQuery): Promise<Page<Item>> {
  const { workspaceId } = await membershipIn(ctx, workspace);
  const rows = await ctx.db.notification.findMany({
    where: { workspaceId, askId: null, AND: [notificationsVisibleTo(ctx.actor), olderThan("createdAt", cursor)] },
    select: itemFields(ctx.actor),
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit + 1,
  });
  const items = rows.map((row) => itemOf(row));
  return toPage(items, limit, (item) => timeCursor(item.createdAt, item.id));
}

/** Approvals and questions stay until they are answered. */
export async function markRead(ctx: Context, { workspace, ...which }: ReadMark): Promise<void> {
  const { workspaceId } = await membershipIn(ctx, workspace);
  const { userId } = ctx.actor;
  const { count } = await ctx.db.notification.updateMany({
    where: { ...which, workspaceId, userId, readAt: null, askId: null },
    data: { readAt: new Date() },
  });
  if (count > 0) announceInbox(ctx, [{ workspaceId, userId }]);
}
