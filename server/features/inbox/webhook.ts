import { randomUUID } from "node:crypto";
import type { Context, Services } from "../../platform/context";
import type { Tx, Webhook } from "../../platform/database";
import { found } from "../../platform/errors";
import { newSecret } from "../../platform/secrets";
import { audit, type AuditActor } from "../audit/record";
import { ADMIN_ROLES, membershipIn } from "../workspaces/access";
import { type Attempt, post } from "./outbound";
import type { NewWebhook } from "./schema";
import { type WebhookEvent, webhookMessage } from "./webhook-message";

const action = "workspace.webhook_changed";

export interface WebhookView extends Pick<Webhook, "lastTriedAt" | "lastError"> {
  /** The rest of the address is not shown again, since it often is a credential. */
  host: string;
}

export async function getWebhook(ctx: Context, workspace: string): Promise<WebhookView | null> {
  const { workspaceId } = await membershipIn(ctx, workspace, ADMIN_ROLES);
  const hook = await ctx.db.webhook.findUnique({ where: { workspaceId } });
  return hook && { host: new URL(hook.url).host, lastTriedAt: hook.lastTriedAt, lastError: hook.lastError };
}

/** Replaces any earlier one. The new secret is given only here. */
export async function setWebhook(
  ctx: Context,
  { workspace, url }: NewWebhook,
  origin: string,
): Promise<{ secret: string }> {
  const { workspaceId } = await membershipIn(ctx, workspace, ADMIN_ROLES);
  const hook = { url, origin, secret: newSecret("mwh_"), lastTriedAt: null, lastError: null };
  await ctx.db.$transaction(async (tx) => {
    await tx.webhook.upsert({ where: { workspaceId }, create: { workspaceId, ...hook }, update: hook });
    await audit(tx, { workspaceId, actor: ctx.actor, action, detail: `Sends to ${new URL(url).host}` });
  });
  return { secret: hook.secret };
}

export async function deleteWebhook(tx: Tx, workspaceId: string, actor: AuditActor): Promise<void> {
  const { count } = await tx.webhook.deleteMany({ where: { workspaceId } });
  if (count > 0) await audit(tx, { workspaceId, actor, action, detail: "Removed" });
}

export async function removeWebhook(ctx: Context, workspace: string): Promise<void> {
  const { workspaceId } = await membershipIn(ctx, workspace, ADMIN_ROLES);
  await ctx.db.$transaction((tx) => deleteWebhook(tx, workspaceId, ctx.actor));
}

export async function sendWebhook(
  { db, config }: Services,
  hook: Webhook,
  { path, ...event }: Omit<WebhookEvent, "link"> & { path: string },
): Promise<Attempt> {
  const attempt = await post(
    config,
    webhookMessage(hook, { ...event, link: (config.publicUrl ?? hook.origin) + path }),
  );
  await db.webhook.updateMany({
    where: { workspaceId: hook.workspaceId, secret: hook.secret },
    data: { lastTriedAt: new Date(), lastError: attempt.error },
  });
  return attempt;
}

export async function testWebhook(ctx: Context, workspace: string): Promise<Attempt> {
  const { workspaceId } = await membershipIn(ctx, workspace, ADMIN_ROLES);
  const hook = found(await ctx.db.webhook.findUnique({ where: { workspaceId } }), "webhook");
  const headline = `${ctx.actor.name} sent a test from Muster`;
  return sendWebhook(ctx, hook, {
    id: randomUUID(),
    event: "test",
    headline,
    excerpt: "",
    path: `/w/${workspace}/inbox`,
  });
}
