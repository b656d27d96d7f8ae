import { isUtf8 } from "node:buffer";
import type { IncomingMessage, ServerResponse } from "node:http";
import { storable } from "@muster/connector/protocol";
import { MAX_BODY_BYTES } from "../features/triggers/body";
import { callHook } from "../features/triggers/calls";
import type { Services } from "../platform/context";
import { AppError } from "../platform/errors";
import { bodyOf, sendJson, sendRefusal } from "./respond";

/** The general one, then what Standard Webhooks and GitHub repeat when they deliver again. */
const KEY_HEADERS = ["idempotency-key", "webhook-id", "x-github-delivery"];

async function readText(request: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of bodyOf(request)) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) {
      throw new AppError("PAYLOAD_TOO_LARGE", `A body may have ${MAX_BODY_BYTES / 1024} KiB. Send a link to the rest.`);
    }
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  if (!isUtf8(bytes)) throw new AppError("BAD_REQUEST", "The body must be JSON or text, in UTF-8 and not compressed.");
  return storable(new TextDecoder().decode(bytes));
}

/** `POST /api/hooks/SECRET`. The secret is the only credential. */
export async function serveHook(
  services: Services,
  secret: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  // A chat program that previews a pasted address must start nothing.
  if (request.method !== "POST") {
    const error = { code: "METHOD_NOT_SUPPORTED", message: "Call a webhook with POST." };
    sendJson(response.setHeader("allow", "POST"), 405, { error });
    return;
  }
  const key = KEY_HEADERS.map((name) => request.headersDistinct[name]?.[0]).find(Boolean);
  try {
    sendJson(response, 202, await callHook(services, { secret, key }, () => readText(request)));
  } catch (error) {
    if (error instanceof AppError && error.code === "TOO_MANY_REQUESTS") response.setHeader("retry-after", 60);
    sendRefusal(request, response, error);
  }
}
