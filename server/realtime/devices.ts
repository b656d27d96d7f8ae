import {
  acknowledgeWith,
  type AssignedRun,
  createResponder,
  DEVICE_CALLS,
  DEVICE_NAMESPACE,
  type DeviceProfile,
  type Dismissal,
  HEARTBEAT_MS,
} from "@muster/connector/protocol";
import pLimit, { type LimitFunction } from "p-limit";
import type { Server, Socket } from "socket.io";
import { Attendance, type Standing } from "../features/devices/attendance";
import { lastSocketOf } from "../features/devices/presence";
import { digestOf, endOrphanedRuns, storeProfile } from "../features/devices/profile";
import { UNPAIRED } from "../features/devices/unpairing";
import { claimRun } from "../features/runs/claiming";
import { assignedRuns, explainQueue } from "../features/runs/dispatch";
import { Ingest, QUERIES_AT_ONCE } from "../features/runs/ingest/ingest";
import { mayShowIn } from "../features/runs/ingest/jobs";
import type { Context, DeviceActor, Services } from "../platform/context";
import { onAdmitted } from "./admission";
import { dropWhenBehind, limitUnanswered } from "./backpressure";
import { admitDevices } from "./device-admission";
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

/** What all devices of a server share. */
interface Shared {
  ingest: Ingest;
  attendance: Attendance;
  /** Keeps a crowd of new profiles from taking every connection to the database. */
  profileInTurn: LimitFunction;
}

function serveDevice(ctx: Context<DeviceActor>, { ingest, attendance, profileInTurn }: Shared, socket: Socket): void {
  const { deviceId, workspaceId } = ctx.actor;
  const visit = { deviceId, workspaceId, socketId: socket.id };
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

  async function markSeen(): Promise<Standing | undefined> {
    await arrived;
    if (!socket.connected) return undefined;
    const standing = await attendance.markSeen(visit);
    if (!standing) ctx.bus.dismissDevice(deviceId, UNPAIRED);
    return standing;
  }

  async function announce(profile: DeviceProfile): Promise<{ takenNames: string[] }> {
    const standing = await markSeen();
    if (!standing?.profileDigest || standing.profileDigest !== digestOf(profile)) {
      return profileInTurn(() => storeProfile(ctx, profile));
    }
    if (standing.hasLiveRuns) await endOrphanedRuns(ctx);
    attendance.announce(workspaceId);
    return { takenNames: [] };
  }

  let markedAt = -Infinity;
  async function reconcile({ runIds }: { runIds: string[] }): Promise<AssignedRun[]> {
    // A burst of wake-ups needs no more writes than the heartbeat alone.
    if (performance.now() - markedAt >= HEARTBEAT_MS / 2) {
      markedAt = performance.now();
      if ((await markSeen())?.hasLiveRuns === false && runIds.length === 0) return [];
    }
    return assignedRuns(ctx, runIds);
  }

  const inTurn = pLimit(QUERIES_AT_ONCE);
  const respond = createResponder(
    DEVICE_CALLS,
    {
      announce,
      reconcile,
      claim: ({ runId }) => inTurn(() => claimRun(ctx, runId)),
      explainQueue: ({ runId, reason }) => inTurn(() => explainQueue(ctx, runId, reason)),
      mayShowIn: (job) => inTurn(() => mayShowIn(ctx, deviceId, job)),
      append: (slices) => ingest.append(deviceId, slices),
    },
    report,
  );
  socket.onAny(
    acknowledgeWith(limitUnanswered(respond, (name) => (SERIAL_CALLS.has(name) ? MAX_SERIAL_CALLS : MAX_CALLS))),
  );
  dropWhenBehind(socket);
  socket.on("disconnect", () => void attendance.markGone(visit).catch(report));
}

/** Returns a function that waits until the devices which have left are recorded as gone. */
export function serveDevices(io: Server, services: Services): () => Promise<void> {
  const attendance = new Attendance(services);
  const shared = { attendance, ingest: new Ingest(services), profileInTurn: pLimit(QUERIES_AT_ONCE) };
  onAdmitted(services, io.of(DEVICE_NAMESPACE), admitDevices(services), (socket, actor) => {
    serveDevice({ ...services, actor }, shared, socket);
  });
  return () => attendance.settled();
}
