import type { Context } from "../../platform/context";
import { olderThan, type Page, timeCursor, toPage } from "../../platform/page";
import { membershipIn } from "../workspaces/access";
import { announceInbox } from "./dispatch";
import { type Item, itemFields, itemOf } from "./item";
import { markSeen } from "./notify";
import type { InboxQuery, ReadMark } from "./schema";
import { NEWEST_FIRST, newestVisible } from "./visible";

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
  const rows = await newestVisible(ctx, { workspaceId, readAt: null }, MAX_COUNTED);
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
  const where = { workspaceId, askId: null, ...olderThan("createdAt", cursor) };
  const visible = await newestVisible(ctx, where, limit + 1);
  const { items, nextCursor } = toPage(visible, limit, ({ createdAt, id }) => timeCursor(createdAt, id));
  const rows = await ctx.db.notification.findMany({
    where: { id: { in: items.map(({ id }) => id) } },
    select: itemFields(ctx.actor),
    orderBy: NEWEST_FIRST,
  });
  return { items: rows.map((row) => itemOf(row)), nextCursor };
}

/** Approvals and questions stay until they are answered. */
export async function markRead(ctx: Context, { workspace, ...which }: ReadMark): Promise<void> {
  const { workspaceId } = await membershipIn(ctx, workspace);
  const { userId } = ctx.actor;
  const count = await markSeen(ctx.db, { ...which, workspaceId, userId });
  if (count > 0) announceInbox(ctx, [{ workspaceId, userId }]);
}
