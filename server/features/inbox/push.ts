import { createECDH } from "node:crypto";
import type { Context, Services } from "../../platform/context";
import type { PushSubscription } from "../../platform/database";
import type { Secrets } from "../../platform/secrets";
import { headlineOf, type Item } from "./item";
import { type Attempt, post } from "./outbound";
import type { NewSubscription } from "./schema";

const KEEP_SECONDS = 24 * 3600;
/** What a push service answers once a subscription has ended. */
const GONE = [404, 410];

/** A generated secret is 32 random bytes, which is what a P-256 private key is. */
function vapidKeys({ push: privateKey }: Secrets): { publicKey: string; privateKey: string } {
  const pair = createECDH("prime256v1");
  pair.setPrivateKey(privateKey, "base64url");
  return { privateKey, publicKey: pair.getPublicKey("base64url") };
}

/** The key to subscribe with, and whether this sign-in has. */
export async function pushStatus({ db, secrets, actor }: Context): Promise<{ publicKey: string; subscribed: boolean }> {
  const subscription = await db.pushSubscription.findUnique({ where: { sessionId: actor.credentialId } });
  return { publicKey: vapidKeys(secrets).publicKey, subscribed: subscription !== null };
}

/** A sign-in has one subscription, and a browser belongs to whoever subscribed it last. */
export async function subscribe({ db, actor }: Context, { endpoint, keys }: NewSubscription): Promise<void> {
  const { userId, credentialId: sessionId } = actor;
  await db.$transaction([
    db.pushSubscription.deleteMany({ where: { OR: [{ sessionId }, { endpoint, ...keys }, { endpoint, userId }] } }),
    db.pushSubscription.createMany({ data: { endpoint, ...keys, userId, sessionId }, skipDuplicates: true }),
  ]);
}

export async function unsubscribe({ db, actor }: Context): Promise<void> {
  await db.pushSubscription.deleteMany({ where: { sessionId: actor.credentialId } });
}

export async function sendPush(
  { db, config, secrets }: Services,
  subscription: PushSubscription,
  item: Item,
): Promise<Attempt> {
  const { id, endpoint, p256dh, auth } = subscription;
  // Push services want a way to reach the sender, and take only these two schemes.
  const subject = config.publicUrl?.startsWith("https:") ? config.publicUrl : "mailto:muster@example.com";
  const payload = { id: item.id, title: headlineOf(item), body: item.excerpt, path: item.path };
  const { generateRequestDetails } = await import("web-push");
  const { headers, body } = generateRequestDetails({ endpoint, keys: { p256dh, auth } }, JSON.stringify(payload), {
    vapidDetails: { subject, ...vapidKeys(secrets) },
    TTL: KEEP_SECONDS,
    urgency: item.kind === "ask" ? "high" : "normal",
  });
  const attempt = await post(config, { url: endpoint, headers, body });
  if (GONE.includes(attempt.status ?? 0)) await db.pushSubscription.deleteMany({ where: { id } });
  return attempt;
}
