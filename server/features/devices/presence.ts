import { DEVICE_SILENT_MS } from "@muster/connector/protocol";
import type { Context, DeviceActor } from "../../platform/context";

export const presenceFields = { socketId: true, lastSeenAt: true } as const;

export function silentSince(): Date {
  return new Date(Date.now() - DEVICE_SILENT_MS);
}

export function isOnline(device: { socketId: string | null; lastSeenAt: Date }): boolean {
  return device.socketId !== null && device.lastSeenAt > silentSince();
}

export async function lastSocketOf({ db, actor }: Context<DeviceActor>): Promise<string | null> {
  return (await db.device.findUniqueOrThrow({ where: { id: actor.deviceId }, select: presenceFields })).socketId;
}

/** False when the device has been unpaired. */
export async function markSeen({ db, actor }: Context<DeviceActor>, socketId: string): Promise<boolean> {
  const { count } = await db.device.updateMany({
    where: { id: actor.deviceId, unpairedAt: null },
    data: { socketId, lastSeenAt: new Date() },
  });
  return count > 0;
}

export async function markGone({ db, bus, actor }: Context<DeviceActor>, socketId: string): Promise<void> {
  // A newer connection may already have taken this one's place.
  const { count } = await db.device.updateMany({ where: { id: actor.deviceId, socketId }, data: { socketId: null } });
  if (count > 0) bus.announce({ workspaceId: actor.workspaceId }, { topic: "devices" });
}
