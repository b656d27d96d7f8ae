import type { RequestListener } from "node:http";
import { createHTTPHandler } from "@trpc/server/adapters/standalone";
import { authenticate } from "../auth/actors";
import { requestOrigin } from "../auth/origin";
import type { Actor, Services } from "../platform/context";
import { appRouter } from "./router";

export const TRPC_PATH = "/api/trpc/";
const MAX_BODY_BYTES = 1_000_000;

export function createTrpcHandler(services: Services): RequestListener {
  return createHTTPHandler({
    router: appRouter,
    basePath: TRPC_PATH,
    maxBodySize: MAX_BODY_BYTES,
    responseMeta: () => ({ headers: { "cache-control": "no-store" } }),
    createContext: ({ req }) => {
      let actor: Promise<Actor | null> | undefined;
      return {
        ...services,
        identify: () => (actor ??= authenticate(services, req.headers)),
        address: req.socket.remoteAddress ?? "",
        origin: requestOrigin(services.config, req.headers),
      };
    },
    onError: ({ error, path }) => {
      if (error.code === "INTERNAL_SERVER_ERROR") services.log.error({ err: error.cause, path }, "Procedure failed");
    },
  });
}
