import type { Services } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { asPerson, notificationsVisibleTo, recipientFields } from "./access";
import { headlineOf, itemFields, itemOf } from "./item";
import type { Attempt } from "./outbound";
import { sendPush } from "./push";
import { sendWebhook } from "./webhook";

const AT_ONCE = 20;
/** The pause after each attempt but the last. The first is longer than an attempt can take. */
const RETRY_SECONDS = [15, 60, 300, 1800, 7200];

const included = {
  subscription: true,
  webhook: true,
  notification: { select: { kind: true, user: { select: recipientFields } } },
} satisfies Prisma.DeliveryInclude;

type Delivery = Prisma.DeliveryGetPayload<{ include: typeof included }>;

/** Decides anew each time whether it may go out. Undefined if not. */
async function send(services: Services, delivery: Delivery): Promise<Attempt | undefined> {
  const { notificationId: id, notification, subscription, webhook } = delivery;
  const person = asPerson(notification.user);
  const row = await services.db.notification.findFirst({
    where: { id, ...notificationsVisibleTo(person, notification.kind) },
    select: itemFields(person),
  });
  if (!row) return undefined;
  if (subscription) return row.readAt ? undefined : sendPush(services, subscription, itemOf(row));
  // Whoever reads the webhook's channel is unknown, so it gets only what the whole workspace may read.
  if (!webhook || (row.message ?? row.run)?.thread?.kind !== "open") return undefined;
  const item = itemOf(row, person.name);
  return sendWebhook(services, webhook, { ...item, headline: headlineOf(item) });
}

function worthRetrying({ status }: Attempt): boolean {
  return status === undefined || status === 408 || status === 429 || status >= 500;
}

async function deliver(services: Services, delivery: Delivery): Promise<void> {
  const { db, log } = services;
  const { id, attempts } = delivery;
  const pause = RETRY_SECONDS[attempts];
  // The next attempt is booked before this one is made, so that neither a crash nor another server gets in between.
  const { count } = await (pause === undefined
    ? db.delivery.deleteMany({ where: { id } })
    : db.delivery.updateMany({
        where: { id, attempts },
        data: { attempts: attempts + 1, dueAt: new Date(Date.now() + pause * 1000) },
      }));
  if (count === 0) return;
  const attempt = await send(services, delivery);
  if (attempt?.error) log.warn(`A ${delivery.webhook ? "webhook" : "push"} delivery failed. ${attempt.error}`);
  if (!attempt || !worthRetrying(attempt)) await db.delivery.deleteMany({ where: { id } });
}

/** Sends some of what is due. Returns when to call again, unless nothing was waiting. */
export async function deliverDue(services: Services): Promise<Date | undefined> {
  const next = await services.db.delivery.findMany({ include: included, orderBy: { dueAt: "asc" }, take: AT_ONCE });
  const now = new Date();
  await Promise.all(next.filter(({ dueAt }) => dueAt <= now).map((delivery) => deliver(services, delivery)));
  return next[0]?.dueAt;
}
