import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import * as z from "zod";
import { packageRoot } from "../platform/package-root";
import { allowOwnPage } from "./safety-headers";

export type Handler = (request: IncomingMessage, response: ServerResponse) => void | Promise<void>;

const BuildRecord = z.object({ config: z.looseObject({ experimental: z.looseObject({}) }) });

/** The settings that the build recorded. To read next.config.ts, Next would load its compiler, and keep those 25 MB. */
async function builtSettings(): Promise<string> {
  const record = await readFile(join(packageRoot, ".next/required-server-files.json"), "utf8");
  const { config } = BuildRecord.parse(JSON.parse(record));
  return JSON.stringify({ ...config, experimental: { ...config.experimental, preloadEntriesOnStart: false } });
}

export async function startWebApp(url: string): Promise<Handler> {
  Object.assign(process.env, { NEXTAUTH_URL: url, NEXT_TELEMETRY_DISABLED: "1", NODE_ENV: "production" });
  // As the server that Next generates for `output: "standalone"` does.
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = await builtSettings();
  const { default: next } = await import("next");
  // Left to itself, Next would print how long this took.
  const settings = createRequire(import.meta.url)(
    "next/dist/server/config",
  ) as typeof import("next/dist/server/config");
  await settings.default("phase-production-server", packageRoot);
  // Next answers upgrades on the server that it is given, and would swallow socket.io's.
  const app = next({ dir: packageRoot, httpServer: createServer() });
  await app.prepare();
  const handle = app.getRequestHandler();
  return (request, response) => {
    allowOwnPage(request, response);
    return handle(request, response);
  };
}
