import type { Services } from "../../platform/context";

const SLICE = 200;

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

export async function dispatchNew(services: Services): Promise<void> {
  const fresh = await services.db.notification.updateManyAndReturn({
    where: { dispatched: false },
    data: { dispatched: true },
    select: { workspaceId: true, userId: true },
    limit: SLICE,
  });
  announceInbox(services, fresh);
}
