import {
  acknowledgeWith,
  createResponder,
  DEVICE_CALLS,
  DEVICE_NAMESPACE,
  DeviceHandshake,
  type Dismissal,
  HEARTBEAT_MS,
  PROTOCOL_VERSION,
} from "@muster/connector/protocol";
import pLimit from "p-limit";
import type { Server, Socket } from "socket.io";
import { deviceByCredential } from "../auth/actors";
import { lastSocketOf, markGone, markSeen } from "../features/devices/presence";
import { storeProfile } from "../features/devices/profile";
import { UNPAIRED } from "../features/devices/unpairing";
import { claimRun } from "../features/runs/claiming";
import { assignedRuns, explainQueue } from "../features/runs/dispatch";
import { Ingest, QUERIES_AT_ONCE } from "../features/runs/ingest/ingest";
import { mayShowIn } from "../features/runs/ingest/jobs";
import type { Context, DeviceActor, Services } from "../platform/context";
import { hashSecret } from "../platform/secrets";
import { type Admission, onAdmitted } from "./admission";
import { dropWhenBehind, limitUnanswered } from "./backpressure";
import { room } from "./rooms";

/** A connector sends one of these at a time, and again if that one times out. It may claim a run for each slot at once. */
const SERIAL_CALLS = new Set<unknown>(["append", "announce", "reconcile"]);
const MAX_SERIAL_CALLS = 2;
const MAX_CALLS = 1000;

const REPLACED: Dismissal = {
  reason: "replaced",
  message:
    "Another connector is using this device's credential. Pair each machine on its own, then run: agent-connector up",
};

const UNKNOWN: Dismissal = {
  reason: "unknown",
  message: "The server does not know this device. If its data was replaced for good, pair the device again.",
};

function wrongVersion(protocol = 0): Dismissal {
  const message =
    protocol > PROTOCOL_VERSION
      ? "This connector is newer than the server. Update the server, or go back to its connector: agent-connector update"
      : "This connector is too old for the server. Run: agent-connector update";
  return { reason: "version", message };
}

async function admit(services: Services, auth: unknown): Promise<Admission<DeviceActor>> {
  const handshake = DeviceHandshake.safeParse(auth).data;
  if (handshake?.protocol !== PROTOCOL_VERSION) return { refusal: wrongVersion(handshake?.protocol) };
  const actor = await deviceByCredential(services, handshake.credential);
  if (actor) return { actor };
  // A device forgets its credential when told that it is unpaired, so a server on the wrong data must not say that.
  const wasPaired = await services.db.device.count({ where: { secretHash: hashSecret(handshake.credential) } });
  return { refusal: wasPaired ? UNPAIRED : UNKNOWN };
}

function serveDevice(ctx: Context<DeviceActor>, ingest: Ingest, socket: Socket): void {
  const { deviceId } = ctx.actor;
  const report = (error: unknown): void => {
    ctx.log.error({ err: error, deviceId }, "A device's request failed");
  };

  const replace = (others: ReturnType<Socket["to"]>): void => {
    others.emit("dismissed", REPLACED);
    others.disconnectSockets();
  };
  replace(socket.nsp.local.in(room.device(deviceId)));
  void socket.join(room.device(deviceId));
  // On another server by its id, since an order that arrives late must not hit a connection that is newer than this.
  const arrived = ctx.config.redisUrl && lastSocketOf(ctx).then((id) => id && replace(socket.nsp.in(id)), report);

  let markedAt = -Infinity;
  async function heartbeat(): Promise<void> {
    // A burst of wake-ups needs no more writes than the heartbeat alone.
    if (performance.now() - markedAt < HEARTBEAT_MS / 2 || !socket.connected) return;
    markedAt = performance.now();
    await arrived;
    if (!(await markSeen(ctx, socket.id))) ctx.bus.dismissDevice(deviceId, UNPAIRED);
  }

  const inTurn = pLimit(QUERIES_AT_ONCE);
  const respond = createResponder(
    DEVICE_CALLS,
    {
      announce: (profile) => heartbeat().then(() => storeProfile(ctx, profile)),
      reconcile: ({ runIds }) => heartbeat().then(() => assignedRuns(ctx, runIds)),
      claim: ({ runId }) => inTurn(() => claimRun(ctx, runId)),
      explainQueue: ({ runId, reason }) => inTurn(() => explainQueue(ctx, runId, reason)),
      mayShowIn: ({ threadId }) => inTurn(() => mayShowIn(ctx, deviceId, threadId)),
      append: (slices) => ingest.append(deviceId, slices),
    },
    report,
  );
  socket.onAny(
    acknowledgeWith(limitUnanswered(respond, (name) => (SERIAL_CALLS.has(name) ? MAX_SERIAL_CALLS : MAX_CALLS))),
  );
  dropWhenBehind(socket);
  socket.on("disconnect", () => void markGone(ctx, socket.id).catch(report));
}

export function serveDevices(io: Server, services: Services): void {
  const ingest = new Ingest(services);
  onAdmitted(
    services,
    io.of(DEVICE_NAMESPACE),
    (socket) => admit(services, socket.handshake.auth),
    (socket, actor) => {
      serveDevice({ ...services, actor }, ingest, socket);
    },
  );
}
