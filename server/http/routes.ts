import { readFile } from "node:fs/promises";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { join } from "node:path";
import { FILES_PATH } from "@muster/connector/protocol";
import { ADDRESS_HEADER } from "../auth/next-auth";
import { clientAddress, foreignRequest } from "../auth/origin";
import { HOOKS_PATH } from "../features/triggers/calls";
import type { Services } from "../platform/context";
import { packageRoot } from "../platform/package-root";
import { createTrpcHandler, TRPC_PATH } from "../trpc/handler";
import { serveFiles } from "./files";
import { serveHook } from "./hooks";
import { sendText } from "./respond";
import type { Probes } from "./probes";
import { setSafetyHeaders } from "./safety-headers";
import type { Handler } from "./web-app";

async function sendConnector(response: ServerResponse): Promise<void> {
  const tarball = await readFile(join(packageRoot, "dist/connector.tgz"));
  response.writeHead(200, { "content-type": "application/gzip", "cache-control": "no-store" }).end(tarball);
}

export function createRoutes(services: Services, probes: Probes, webApp: Handler): RequestListener {
  const trpc = createTrpcHandler(services);

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [path = ""] = (request.url ?? "").split("?");
    const refusal = foreignRequest(services.config, request.headers);
    setSafetyHeaders(services.config, response);
    request.headers[ADDRESS_HEADER] = clientAddress(services.config, request);
    const probe = probes.get(path);
    // A load balancer or a scraper calls by whatever name it has.
    if (probe) await probe(request, response);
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
