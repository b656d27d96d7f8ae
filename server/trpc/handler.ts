import type { RequestListener } from "node:http";
import { createHTTPHandler } from "@trpc/server/adapters/standalone";
import { authenticate } from "../auth/actors";
import { clientAddress, requestOrigin } from "../auth/origin";
import type { Actor, Services } from "../platform/context";
import { MAX_BATCH, MAX_BODY_BYTES } from "./procedures";
import { appRouter } from "./router";

export const TRPC_PATH = "/api/trpc/";

export function createTrpcHandler(services: Services): RequestListener {
  return createHTTPHandler({
    router: appRouter,
    basePath: TRPC_PATH,
    maxBodySize: MAX_BODY_BYTES,
    maxBatchSize: MAX_BATCH,
    responseMeta: () => ({ headers: { "cache-control": "no-store" } }),
    createContext: ({ req }) => {
      let actor: Promise<Actor | null> | undefined;
      return {
        ...services,
        identify: () => (actor ??= authenticate(services, req.headers)),
        address: clientAddress(services.config, req),
        origin: requestOrigin(services.config, req.headers),
      };
    },
    onError: ({ error, path }) => {
      if (error.code === "INTERNAL_SERVER_ERROR") services.log.error({ err: error.cause, path }, "Procedure failed");
    },
  });
}
