import type { Context } from "../../platform/context";
import type { Notification, Prisma } from "../../platform/database";
import { olderThan } from "../../platform/page";
import { notificationsVisibleTo } from "./access";

const MAX_BATCH = 500;

export const NEWEST_FIRST: Prisma.NotificationOrderByWithRelationInput[] = [{ createdAt: "desc" }, { id: "desc" }];

type Candidate = Pick<Notification, "id" | "kind" | "placeId" | "createdAt">;

async function visibleAmong({ db, actor }: Context, batch: Candidate[]): Promise<Candidate[]> {
  const visible = new Set<string>();
  for (const kind of new Set(batch.map((candidate) => candidate.kind))) {
    const ids = batch.filter((candidate) => candidate.kind === kind).map(({ id }) => id);
    const where = { id: { in: ids }, ...notificationsVisibleTo(actor, kind) };
    for (const { id } of await db.notification.findMany({ where, select: { id: true } })) visible.add(id);
  }
  return batch.filter(({ id }) => visible.has(id));
}

/** The caller's newest notifications that match `where`. Access is checked only for the kinds that turn up. */
export async function newestVisible(
  ctx: Context,
  where: Prisma.NotificationWhereInput,
  count: number,
): Promise<Candidate[]> {
  const found: Candidate[] = [];
  for (let [take, older] = [count, {}]; found.length < count; take = MAX_BATCH) {
    const batch: Candidate[] = await ctx.db.notification.findMany({
      where: { userId: ctx.actor.userId, AND: [where, older] },
      select: { id: true, kind: true, placeId: true, createdAt: true },
      orderBy: NEWEST_FIRST,
      take,
    });
    found.push(...(await visibleAmong(ctx, batch)));
    const lastOfFull = batch[take - 1];
    if (!lastOfFull) break;
    older = olderThan("createdAt", { at: lastOfFull.createdAt, id: lastOfFull.id });
  }
  return found.slice(0, count);
}
