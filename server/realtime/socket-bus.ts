import { EventEmitter } from "node:events";
import {
  type Change,
  CHANGE_CALL_TIMEOUT_MS,
  CHANGE_CALLS,
  createCaller,
  DEVICE_NAMESPACE,
  type EventBatch,
  SERVER_CALLS,
} from "@muster/connector/protocol";
import type { Namespace, Server } from "socket.io";
import * as z from "zod";
import type { Bus } from "../platform/bus";
import { room } from "./rooms";

const DEVICE_REPLY_MS = 10_000;
const ViewerData = z.object({ userId: z.string() });

type Sockets = ReturnType<Namespace["in"]>;

/** Through Redis such an order reaches even this server's sockets late, and while Redis is away not at all. */
function hereAndElsewhere(sockets: Sockets, order: (sockets: Sockets) => void): void {
  order(sockets.local);
  order(sockets);
}

export function createSocketBus(io: Server): Bus {
  const devices = io.of(DEVICE_NAMESPACE);
  const heard = new EventEmitter<{ change: [Change]; events: [EventBatch] }>();
  return {
    announce({ workspaceId, userIds }, change) {
      const rooms = userIds?.map((userId) => room.member(workspaceId, userId)) ?? [room.workspace(workspaceId)];
      // To socket.io, no rooms means everyone.
      if (rooms.length > 0) io.to(rooms).emit("change", change);
      heard.emit("change", change);
    },
    onAnnounce(listener) {
      heard.on("change", listener);
    },
    publishEvents(batch, threadId) {
      io.to([room.run(batch.runId), ...(threadId ? [room.thread(threadId)] : [])]).emit("events", batch);
      heard.emit("events", batch);
    },
    onEvents(listener) {
      heard.on("events", listener);
    },
    wakeDevice(deviceId) {
      devices.to(room.device(deviceId)).emit("wake");
    },
    dismissDevice(deviceId, dismissal) {
      devices.to(room.device(deviceId)).emit("dismissed", dismissal);
      hereAndElsewhere(devices.in(room.device(deviceId)), (sockets) => sockets.disconnectSockets());
    },
    device(deviceId) {
      return createCaller(SERVER_CALLS, async (name, input) => {
        const timeoutMs = name in CHANGE_CALLS ? CHANGE_CALL_TIMEOUT_MS : DEVICE_REPLY_MS;
        // A broadcast waits for word from every server, even a local one, which the others never hear of.
        const [socketId = ""] = devices.adapter.rooms.get(room.device(deviceId)) ?? [];
        const socket = devices.sockets.get(socketId);
        if (socket) return socket.timeout(timeoutMs).emitWithAck(name, input) as Promise<unknown>;
        const replies: unknown = await devices.to(room.device(deviceId)).timeout(timeoutMs).emitWithAck(name, input);
        return z.array(z.unknown()).parse(replies)[0];
      });
    },
    revokeCredential(credentialId) {
      hereAndElsewhere(io.in(room.credential(credentialId)), (sockets) => sockets.disconnectSockets(true));
    },
    evict(workspaceId, userId) {
      hereAndElsewhere(io.in(room.member(workspaceId, userId)), (sockets) => sockets.disconnectSockets(true));
    },
    exclude(workspaceId, userId, { threadId, runIds }) {
      const rooms = [room.thread(threadId), ...runIds.map(room.run)];
      hereAndElsewhere(io.in(room.member(workspaceId, userId)), (sockets) => sockets.socketsLeave(rooms));
    },
    async presentIn(workspaceId) {
      const present = io.in(room.workspace(workspaceId));
      const sockets = await present.fetchSockets().catch(() => present.local.fetchSockets());
      return new Set(sockets.map((socket) => ViewerData.parse(socket.data).userId));
    },
  };
}
