import { bearerOf } from "../auth/actors";
import { briefLook } from "../platform/brief-look";
import type { Services } from "../platform/context";
import { hashSecret } from "../platform/secrets";
import { sendText } from "./respond";
import type { Handler } from "./web-app";

export type Probes = Map<string, Handler>;

/** Redis is no part of being ready: without it every server still works, and all would be taken out at once. */
function readiness({ db }: Services): Handler {
  const look = briefLook(() => db.$queryRaw`SELECT 1`);
  return async (_request, response) => {
    const isReady = (await look()) !== undefined;
    sendText(response, isReady ? 200 : 503, isReady ? "ready" : "The database does not answer.");
  };
}

function metrics({ config }: Services, render: (() => Promise<string>) | undefined): Handler {
  return async ({ headers }, response) => {
    const given = bearerOf(headers);
    if (!render || !config.metricsToken) sendText(response, 404, "Set MUSTER_METRICS_TOKEN to turn metrics on.");
    else if (hashSecret(given) === hashSecret(config.metricsToken)) sendText(response, 200, await render());
    else sendText(response, 401, "Send MUSTER_METRICS_TOKEN as: Authorization: Bearer TOKEN");
  };
}

export function createProbes(services: Services, renderMetrics: (() => Promise<string>) | undefined): Probes {
  return new Map<string, Handler>([
    ["/healthz", (_request, response) => sendText(response, 200, "ok")],
    ["/readyz", readiness(services)],
    ["/metrics", metrics(services, renderMetrics)],
  ]);
}
