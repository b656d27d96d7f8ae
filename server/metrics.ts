import { DEVICE_NAMESPACE, LIVE_STATUSES } from "@muster/connector/protocol";
import type { CounterConfiguration } from "prom-client";
import type { Server } from "socket.io";
import type { Traffic } from "./http/traffic";
import { briefLook } from "./platform/brief-look";
import type { Services } from "./platform/context";

/** Starts counting. Returns the function that renders the counts in Prometheus's text format. */
export async function startMetrics(
  { db, bus }: Services,
  io: Server,
  traffic: Traffic,
): Promise<() => Promise<string>> {
  const { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } = await import("prom-client");
  const register = new Registry();
  const metric = (
    name: string,
    help: string,
    ...labelNames: string[]
  ): CounterConfiguration<string> & { collect?: undefined } => ({
    name: `muster_${name}`,
    help,
    labelNames,
    registers: [register],
  });
  collectDefaultMetrics({ register });

  const requests = new Histogram(metric("http_request_seconds", "Time to answer a request.", "route", "status"));
  traffic.on("served", ({ route, status, ms }) => requests.observe({ route, status }, ms / 1000));
  const events = new Counter(metric("events_total", "Events of runs that this server has stored."));
  bus.onEvents((batch) => events.inc(batch.events.length));
  const sockets = new Gauge(metric("sockets", "Open sockets on this server.", "kind"));
  const runs = new Gauge(metric("runs", "Runs that have not ended, on all servers.", "status"));
  const countRuns = briefLook(() =>
    Promise.all(LIVE_STATUSES.map(async (status) => ({ status, count: await db.run.count({ where: { status } }) }))),
  );

  return async () => {
    sockets.set({ kind: "viewer" }, io.of("/").sockets.size);
    sockets.set({ kind: "device" }, io.of(DEVICE_NAMESPACE).sockets.size);
    // The rest is most wanted when the database is away.
    const counts = await countRuns();
    runs.reset();
    for (const { status, count } of counts ?? []) runs.set({ status }, count);
    return register.metrics();
  };
}
