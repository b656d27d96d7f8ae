import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { provideAuthOptions } from "../auth/bridge";
import { createAuthOptions } from "../auth/next-auth";
import type { Services } from "../platform/context";
import { packageRoot } from "../platform/package-root";
import { allowOwnPage } from "./safety-headers";

export type Handler = (request: IncomingMessage, response: ServerResponse) => void | Promise<void>;

export async function startWebApp(services: Services, url: string): Promise<Handler> {
  provideAuthOptions((headers) => createAuthOptions(services, headers));
  Object.assign(process.env, { NEXTAUTH_URL: url, NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: "production" });
  const { default: next } = await import("next");
  // Next answers upgrades on the server that it is given, and would swallow socket.io's.
  const app = next({ dir: packageRoot, httpServer: createServer() });
  await app.prepare();
  const handle = app.getRequestHandler();
  return (request, response) => {
    allowOwnPage(request, response);
    return handle(request, response);
  };
}
