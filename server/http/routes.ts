import { readFile } from "node:fs/promises";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { join } from "node:path";
import { FILES_PATH } from "@muster/connector/protocol";
import { ADDRESS_HEADER } from "../auth/next-auth";
import { foreignRequest } from "../auth/origin";
import { HOOKS_PATH } from "../features/triggers/calls";
import type { Services } from "../platform/context";
import { packageRoot } from "../platform/package-root";
import { createTrpcHandler, TRPC_PATH } from "../trpc/handler";
import { serveFiles } from "./files";
import { serveHook } from "./hooks";
import type { Handler } from "./web-app";

const SAFETY_HEADERS = new Map([
  ["x-content-type-options", "nosniff"],
  // A page that could be framed could have its Allow button clicked under a disguise.
  ["content-security-policy", "frame-ancestors 'none'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'"],
  ["referrer-policy", "same-origin"],
]);

export function sendText(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8" }).end(`${text}\n`);
}

async function sendConnector(response: ServerResponse): Promise<void> {
  const tarball = await readFile(join(packageRoot, "dist/connector.tgz"));
  response.writeHead(200, { "content-type": "application/gzip", "cache-control": "no-store" }).end(tarball);
}

export function createRoutes(services: Services, webApp: Handler): RequestListener {
  const trpc = createTrpcHandler(services);

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [path = ""] = (request.url ?? "").split("?");
    const refusal = foreignRequest(services.config, request.headers);
    response.setHeaders(SAFETY_HEADERS);
    request.headers[ADDRESS_HEADER] = request.socket.remoteAddress;
    if (path === "/healthz") sendText(response, 200, "ok");
    else if (refusal) sendText(response, 403, refusal);
    else if (path === "/connector.tgz") await sendConnector(response);
    else if (path.startsWith(FILES_PATH)) await serveFiles(services, request, response);
    else if (path.startsWith(HOOKS_PATH)) await serveHook(services, path.slice(HOOKS_PATH.length), request, response);
    else if (path.startsWith(TRPC_PATH)) trpc(request, response);
    else await webApp(request, response);
  }

  return (request, response) => {
    route(request, response).catch((error: unknown) => {
      services.log.error(error, "A request failed");
      if (response.headersSent) response.destroy();
      else sendText(response, 500, "Something went wrong on the server. Its log has the cause.");
    });
  };
}
