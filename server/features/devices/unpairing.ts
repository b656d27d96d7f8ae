import type { Dismissal, Outcome } from "@muster/connector/protocol";
import type { Context, DeviceActor, Services } from "../../platform/context";
import type { Device, Prisma, Tx } from "../../platform/database";
import { found } from "../../platform/errors";
import { audit, type AuditActor } from "../audit/record";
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

/** Without an actor, the device has unpaired itself. Pass the result to `dismissDevices` after the commit. */
export async function markUnpaired(tx: Tx, where: Prisma.DeviceWhereInput, actor?: AuditActor): Promise<Device[]> {
  const now = new Date();
  const devices = await tx.device.updateManyAndReturn({
    where: { unpairedAt: null, AND: where },
    data: { unpairedAt: now, socketId: null },
  });
  for (const { id: deviceId, workspaceId, name } of devices) {
    await tx.agent.updateMany({ where: { deviceId }, data: { activeName: null } });
    await tx.project.updateMany({ where: { deviceId, removedAt: null }, data: { removedAt: now } });
    await audit(tx, {
      workspaceId,
      actor: actor ?? { name: `Device ${name}` },
      action: "device.unpaired",
      target: name,
    });
  }
  return devices;
}

export async function dismissDevices(services: Services, devices: Device[]): Promise<void> {
  for (const { id: deviceId, workspaceId } of devices) {
    services.bus.dismissDevice(deviceId, UNPAIRED);
    services.bus.announce({ workspaceId }, { topic: "devices" });
    // Should the server stop before this, the sweep ends them.
    await endRuns(services, { deviceId }, UNPAIRED_OUTCOME);
  }
}

export async function unpairSelf(ctx: Context<DeviceActor>): Promise<void> {
  await dismissDevices(ctx, await ctx.db.$transaction((tx) => markUnpaired(tx, { id: ctx.actor.deviceId })));
}

export async function unpairDevice(ctx: Context, deviceId: string): Promise<void> {
  const { db, actor } = ctx;
  const [device] = await db.$transaction((tx) =>
    markUnpaired(tx, { id: deviceId, ...devicesUnpairableBy(actor) }, actor),
  );
  await dismissDevices(ctx, [found(device, "device")]);
}
