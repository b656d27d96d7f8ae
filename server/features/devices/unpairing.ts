import type { Dismissal, Outcome } from "@muster/connector/protocol";
import type { Context, Services } from "../../platform/context";
import { found } from "../../platform/errors";
import { endRuns } from "../runs/ending";
import { devicesUnpairableBy } from "./access";

export const UNPAIRED: Dismissal = { reason: "unpaired", message: "This device was unpaired from the workspace." };

export const UNPAIRED_OUTCOME: Outcome = {
  status: "failed",
  failure: {
    reason: "unpaired",
    message: "The device was unpaired.",
    remedy: "Pair it again under Devices, or ask an agent on another device.",
  },
};

export async function unpair(services: Services, deviceId: string): Promise<void> {
  const { db, bus } = services;
  const now = new Date();
  const [{ workspaceId }] = await db.$transaction([
    db.device.update({ where: { id: deviceId }, data: { unpairedAt: now, socketId: null } }),
    db.agent.updateMany({ where: { deviceId }, data: { activeName: null } }),
    db.project.updateMany({ where: { deviceId, removedAt: null }, data: { removedAt: now } }),
  ]);
  bus.dismissDevice(deviceId, UNPAIRED);
  bus.announce({ workspaceId }, { topic: "devices" });
  // Should the server stop before this, the sweep ends them.
  await endRuns(services, { deviceId }, UNPAIRED_OUTCOME);
}

export async function unpairDevice(ctx: Context, deviceId: string): Promise<void> {
  const device = await ctx.db.device.findFirst({ where: { id: deviceId, ...devicesUnpairableBy(ctx.actor.userId) } });
  await unpair(ctx, found(device, "device").id);
}
