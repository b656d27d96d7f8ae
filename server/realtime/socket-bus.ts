import { type Change, createCaller, DEVICE_NAMESPACE, SERVER_CALLS } from "@muster/connector/protocol";
import type { Server } from "socket.io";
import * as z from "zod";
import type { Bus } from "../platform/bus";
import { room } from "./rooms";

const DEVICE_REPLY_MS = 10_000;
const ViewerData = z.object({ userId: z.string() });

export function createSocketBus(io: Server): Bus {
  const devices = io.of(DEVICE_NAMESPACE);
  const listeners: ((change: Change) => void)[] = [];
  return {
    announce({ workspaceId, userIds }, change) {
      const rooms = userIds?.map((userId) => room.member(workspaceId, userId)) ?? [room.workspace(workspaceId)];
      // To socket.io, no rooms means everyone.
      if (rooms.length > 0) io.to(rooms).emit("change", change);
      for (const listener of listeners) listener(change);
    },
    onAnnounce(listener) {
      listeners.push(listener);
    },
    publishEvents(batch, threadId) {
      io.to([room.run(batch.runId), ...(threadId ? [room.thread(threadId)] : [])]).emit("events", batch);
    },
    wakeDevice(deviceId) {
      devices.to(room.device(deviceId)).emit("wake");
    },
    dismissDevice(deviceId, dismissal) {
      devices.to(room.device(deviceId)).emit("dismissed", dismissal);
      devices.in(room.device(deviceId)).disconnectSockets();
    },
    device(deviceId) {
      return createCaller(SERVER_CALLS, async (name, input) => {
        const replies: unknown = await devices
          .to(room.device(deviceId))
          .timeout(DEVICE_REPLY_MS)
          .emitWithAck(name, input);
        return z.array(z.unknown()).parse(replies)[0];
      });
    },
    revokeCredential(credentialId) {
      io.in(room.credential(credentialId)).disconnectSockets(true);
    },
    evict(workspaceId, userId) {
      io.in(room.member(workspaceId, userId)).disconnectSockets(true);
    },
    exclude(workspaceId, userId, { threadId, runIds }) {
      io.in(room.member(workspaceId, userId)).socketsLeave([room.thread(threadId), ...runIds.map(room.run)]);
    },
    async presentIn(workspaceId) {
      const sockets = await io.in(room.workspace(workspaceId)).fetchSockets();
      return new Set(sockets.map((socket) => ViewerData.parse(socket.data).userId));
    },
  };
}
