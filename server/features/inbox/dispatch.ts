import type { Services } from "../../platform/context";

const SLICE = 200;
/** Time for an open thread to mark its news as read, which then needs no push. */
const PUSH_DELAY_MS = 3000;

export function announceInbox({ bus }: Services, inboxes: { workspaceId: string; userId: string }[]): void {
  const distinct = new Map(inboxes.map((inbox) => [inbox.workspaceId + inbox.userId, inbox]));
  for (const { workspaceId, userId } of distinct.values()) {
    bus.announce({ workspaceId, userIds: [userId] }, { topic: "inbox" });
  }
}

/** Takes answered approvals and questions out of their inboxes. */
export async function retireAsks(services: Services): Promise<void> {
  const retired = await services.db.notification.updateManyAndReturn({
    where: { readAt: null, askId: { not: null }, NOT: { ask: { answer: null, settledAt: null } } },
    data: { readAt: new Date() },
    select: { workspaceId: true, userId: true },
  });
  announceInbox(services, retired);
}

/** Tells people of their new notifications, and queues the deliveries. Returns how many there were, up to a slice. */
export async function dispatchNew(services: Services): Promise<number> {
  const { db } = services;
  const fresh = await db.notification.findMany({
    where: { dispatched: false },
    select: {
      id: true,
      workspaceId: true,
      userId: true,
      user: { select: { pushSubscriptions: { select: { id: true } } } },
      workspace: { select: { webhook: { select: { workspaceId: true } } } },
    },
    orderBy: { createdAt: "asc" },
    take: SLICE,
  });
  if (fresh.length === 0) return 0;
  const [now, pushAt] = [new Date(), new Date(Date.now() + PUSH_DELAY_MS)];
  await db.$transaction(async (tx) => {
    const claimed = await tx.notification.updateManyAndReturn({
      where: { id: { in: fresh.map(({ id }) => id) }, dispatched: false },
      data: { dispatched: true },
      select: { id: true },
    });
    const data = fresh
      .filter((notification) => claimed.some(({ id }) => id === notification.id))
      .flatMap(({ id: notificationId, user, workspace: { webhook } }) => [
        ...user.pushSubscriptions.map(({ id }) => ({ notificationId, subscriptionId: id, dueAt: pushAt })),
        ...(webhook ? [{ notificationId, webhookId: webhook.workspaceId, dueAt: now }] : []),
      ]);
    if (data.length > 0) await tx.delivery.createMany({ data });
  });
  announceInbox(services, fresh);
  return fresh.length;
}
