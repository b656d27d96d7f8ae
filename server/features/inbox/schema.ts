import { ECDH } from "node:crypto";
import * as z from "zod";
import { Id, InWorkspace, Limit, TimeCursor } from "../../trpc/inputs";

export const InboxQuery = InWorkspace.extend({ cursor: TimeCursor.nullish(), limit: Limit.max(100).default(30) });
export type InboxQuery = z.infer<typeof InboxQuery>;

/** With no id, everything in the workspace. `placeId` is a key of `unread` in `inbox.count`. */
export const ReadMark = InWorkspace.extend({ id: Id.optional(), runId: Id.optional(), placeId: Id.optional() });
export type ReadMark = z.infer<typeof ReadMark>;

const HttpUrl = z
  .string()
  .trim()
  .pipe(
    z
      .url({ protocol: /^https?$/, normalize: true, error: "must be an address such as https://example.com/hook" })
      .max(2000),
  );

function isCurvePoint(key: string): boolean {
  try {
    return ECDH.convertKey(key, "prime256v1", "base64url", "base64url") === key;
  } catch {
    return false;
  }
}

/** As a browser's `PushSubscription.toJSON()` gives it. */
export const NewSubscription = z.object({
  endpoint: HttpUrl,
  keys: z.object({
    p256dh: z.string().length(87).refine(isCurvePoint, "must be a P-256 public key in base64url"),
    auth: z.base64url().length(22),
  }),
});
export type NewSubscription = z.infer<typeof NewSubscription>;

export const NewWebhook = InWorkspace.extend({ url: HttpUrl });
export type NewWebhook = z.infer<typeof NewWebhook>;
