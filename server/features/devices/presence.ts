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
