import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Config } from "../platform/config";

const POLICY = "content-security-policy";

// A page that could be framed could have its Allow button clicked under a disguise.
const NOTHING = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'";

export function setSafetyHeaders({ publicUrl }: Config, response: ServerResponse): void {
  response.setHeader(POLICY, NOTHING);
  response.setHeader("x-content-type-options", "nosniff");
  response.setHeader("referrer-policy", "same-origin");
  response.setHeader("cross-origin-opener-policy", "same-origin");
  if (publicUrl?.startsWith("https:")) response.setHeader("strict-transport-security", "max-age=15552000");
}

/** Lets a page run its own scripts and talk to this server. Next reads the nonce from the request. */
export function allowOwnPage(request: IncomingMessage, response: ServerResponse): void {
  const nonce = randomBytes(16).toString("base64");
  const policy = [
    NOTHING,
    `script-src 'self' 'nonce-${nonce}'`,
    // Highlighted code and virtual lists are styled inline. No style can load anything from elsewhere.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    ...["connect-src", "font-src", "manifest-src", "worker-src", "form-action"].map((kind) => `${kind} 'self'`),
  ].join("; ");
  response.setHeader(POLICY, policy);
  Object.assign(request.headers, { [POLICY]: policy, "x-nonce": nonce });
}
