import { createHmac } from "node:crypto";
import type { Webhook } from "../../platform/database";
import type { Outgoing } from "./outbound";

export interface WebhookEvent {
  /** The same in every attempt, so that a receiver can tell a repeat. */
  id: string;
  event: string;
  headline: string;
  excerpt: string;
  link: string;
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/**
 * Slack's pings and links are all in angle brackets. Other services that take its format also act on a bare `@here`
 * and on Markdown links, which a zero-width space breaks.
 */
function inert(text: string): string {
  return text.replace(/[&<>]/g, (sign) => ENTITIES[sign] ?? "").replace(/@|\](?=\()/g, "$&\u200B");
}

export function webhookMessage(
  { url, secret }: Webhook,
  { id, event, headline, excerpt, link }: WebhookEvent,
): Outgoing {
  const body = JSON.stringify({
    text: [inert(headline), inert(excerpt), link].filter(Boolean).join("\n"),
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
    muster: { id, event, url: link },
  });
  const timestamp = String(Math.floor(Date.now() / 1000));
  const signature = createHmac("sha256", secret).update(`${timestamp}.${body}`).digest("hex");
  const headers = {
    "content-type": "application/json",
    "user-agent": "Muster",
    "x-muster-timestamp": timestamp,
    "x-muster-signature": `sha256=${signature}`,
  };
  return { url, headers, body };
}
