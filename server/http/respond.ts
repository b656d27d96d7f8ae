import type { IncomingMessage, ServerResponse } from "node:http";
import { TRPCError } from "@trpc/server";
import { getHTTPStatusCodeFromError } from "@trpc/server/http";
import { AppError } from "../platform/errors";

export function sendText(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(`${text}\n`);
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  response
    .writeHead(status, { "content-type": "application/json", "cache-control": "no-store" })
    .end(JSON.stringify(body));
}

/** A refusal in mid-stream must leave the connection standing, to carry the reason. */
export function bodyOf(request: IncomingMessage): AsyncIterable<Buffer> {
  return request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>;
}

/** Answers with an `AppError`, and throws any other. */
export function sendRefusal(request: IncomingMessage, response: ServerResponse, error: unknown): void {
  if (!(error instanceof AppError)) throw error;
  const { code, message } = error;
  sendJson(response, getHTTPStatusCodeFromError(new TRPCError({ code })), { error: { code, message } });
  request.resume();
}
