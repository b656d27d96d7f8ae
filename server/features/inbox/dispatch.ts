import type { Services } from "../../platform/context";

const SLICE = 200;

export function announceInbox({ bus }: Services, userIds: string[]): void {
  if (userIds.length > 0) bus.announce({ userIds: [...new Set(userIds)] }, { topic: "inbox" });
}

/** Takes answered approvals and questions out of their inboxes. */
export async function retireAsks(services: Services): Promise<void> {
  const retired = await services.db.notification.updateManyAndReturn({
    where: { readAt: null, askId: { not: null }, NOT: { ask: { answer: null, settledAt: null } } },
    data: { readAt: new Date() },
    select: { userId: true },
  });
  announceInbox(
    services,
    retired.map(({ userId }) => userId),
  );
}

export async function dispatchNew(services: Services): Promise<void> {
  const fresh = await services.db.notification.updateManyAndReturn({
    where: { dispatched: false },
    data: { dispatched: true },
    select: { userId: true },
    limit: SLICE,
  });
  announceInbox(
    services,
    fresh.map(({ userId }) => userId),
  );
}
