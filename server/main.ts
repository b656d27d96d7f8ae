import { createServer, type RequestListener } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { HEARTBEAT_MS, MAX_SOCKET_MESSAGE_BYTES } from "@muster/connector/protocol";
import { Server } from "socket.io";
import { provideAuthOptions } from "./auth/bridge";
import { createAuthOptions } from "./auth/next-auth";
import { foreignRequest } from "./auth/origin";
import { needsSetup } from "./features/accounts/setup";
import { settleRestore } from "./features/restores/settle";
import { startHousekeeping } from "./housekeeping";
import { sendText } from "./http/respond";
import { listen } from "./http/listen";
import { createProbes } from "./http/probes";
import { createRoutes } from "./http/routes";
import { Traffic } from "./http/traffic";
import type { Handler } from "./http/web-app";
import { startMetrics } from "./metrics";
import { openOperatorDoor } from "./operator/door";
import type { Config } from "./platform/config";
import type { Services } from "./platform/context";
import { type Database, openDatabase } from "./platform/database";
import { createGuards } from "./platform/guards";
import { createLog } from "./platform/log";
import { connectRelay } from "./platform/redis";
import { hashSecret, loadSecrets } from "./platform/secrets";
import { serveDevices } from "./realtime/devices";
import { joinRelay } from "./realtime/relay";
import { createSocketBus } from "./realtime/socket-bus";
import { serveViewers } from "./realtime/viewers";

const LAST_WORK_MS = 10_000;

function atMostAWhile(work: Promise<void>): Promise<void> {
  return Promise.race([work, sleep(LAST_WORK_MS, undefined, { ref: false })]);
}

export interface RunningServer {
  url: string;
  /** Present until the first owner exists. */
  setupUrl: string | undefined;
  services: Services;
  database: Database;
  close(): Promise<void>;
}

export async function startServer(
  config: Config,
  startWebApp: (url: string) => Promise<Handler>,
): Promise<RunningServer> {
  let handle: RequestListener = (_request, response) => {
    sendText(response, 503, "Muster is starting.");
  };
  const http = createServer({ keepAliveTimeout: 65_000 }, (request, response) => {
    handle(request, response);
  });
  // The port comes first: it is the likeliest thing to be wrong, and the quickest to find out.
  const localUrl = await listen(http, config);
  const url = config.publicUrl ?? localUrl;
  // The pages load while the embedded database starts in its own process.
  const [database, webApp] = await Promise.all([openDatabase(config), startWebApp(url)]);
  const { db } = database;
  await settleRestore(db);
  const log = createLog(config.logLevel);
  const secrets = await loadSecrets(db);
  const prefix = `muster:${hashSecret(secrets.session).slice(0, 12)}`;
  const relay = config.redisUrl ? await connectRelay(config.redisUrl, prefix, log) : undefined;

  const io = new Server({
    transports: ["websocket"],
    serveClient: false,
    pingInterval: HEARTBEAT_MS,
    connectTimeout: HEARTBEAT_MS,
    maxHttpBufferSize: MAX_SOCKET_MESSAGE_BYTES,
    allowRequest: ({ headers }, verdict) => {
      const refusal = foreignRequest(config, headers);
      verdict(refusal, refusal === undefined);
    },
  });
  if (relay) await joinRelay(io, relay);
  const services: Services = {
    db,
    config,
    log,
    bus: createSocketBus(io),
    guards: createGuards(config, relay),
    secrets: { ...secrets, setupToken: config.setupToken ?? secrets.setupToken },
  };
  // Connections do not outlive their server, but the rows of a killed one still name them.
  if (!relay) await db.device.updateMany({ where: { socketId: { not: null } }, data: { socketId: null } });
  const closeOperatorDoor = database.kind === "embedded" ? await openOperatorDoor(services, database) : undefined;
  const devicesGone = serveDevices(io, services);
  serveViewers(io, services);
  provideAuthOptions((headers) => createAuthOptions(services, headers));
  io.attach(http);
  const traffic = new Traffic(http).on("served", (request) => log.debug(request, "Answered a request"));
  const renderMetrics = config.metricsToken ? await startMetrics(services, io, traffic) : undefined;
  handle = createRoutes(services, createProbes(services, renderMetrics), webApp);
  const stopHousekeeping = startHousekeeping(services, database);

  const setupUrl = `${url}/setup?token=${encodeURIComponent(services.secrets.setupToken)}`;
  return {
    url,
    services,
    database,
    setupUrl: (await needsSetup(db)) ? setupUrl : undefined,
    async close() {
      const housekeeping = atMostAWhile(stopHousekeeping());
      closeOperatorDoor?.();
      handle = (_request, response) => sendText(response.setHeader("connection", "close"), 503, "Muster is stopping.");
      await Promise.all([traffic.drain(LAST_WORK_MS), housekeeping]);
      const closed = io.close();
      http.closeAllConnections();
      await closed;
      await atMostAWhile(devicesGone());
      relay?.close();
      // A query that a frozen Postgres holds would never end. The embedded database must have its last checkpoint.
      await (database.kind === "postgres" ? atMostAWhile(database.close()) : database.close());
    },
  };
}
