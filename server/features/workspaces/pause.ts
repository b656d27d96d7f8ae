import type { Context } from "../../platform/context";
import { audit } from "../audit/record";
import { askedInWorkspace } from "../runs/origin";
import { stopRuns } from "../runs/stopping";
import { ADMIN_ROLES, membershipIn } from "./access";

/** Pausing stops the runs under way. Queued ones stay, and no device may claim them until the workspace resumes. */
export async function setPaused(ctx: Context, workspace: string, paused: boolean): Promise<void> {
  const { db, bus, actor } = ctx;
  const { workspaceId } = await membershipIn(ctx, workspace, ADMIN_ROLES);
  await db.$transaction(async (tx) => {
    const { count } = await tx.workspace.updateMany({
      where: { id: workspaceId, pausedAt: paused ? null : { not: null } },
      data: paused ? { pausedAt: new Date() } : { pausedAt: null, resumedAt: new Date() },
    });
    if (count > 0) await audit(tx, { workspaceId, actor, action: paused ? "workspace.paused" : "workspace.resumed" });
  });
  if (paused) await stopRuns(ctx, { workspaceId, status: { not: "queued" }, ...askedInWorkspace });
  const devices = await db.device.findMany({ where: { workspaceId, unpairedAt: null }, select: { id: true } });
  for (const { id } of devices) bus.wakeDevice(id);
  bus.announce({ workspaceId }, { topic: "people" });
  // What a queued run waits for has changed.
  bus.announce({ workspaceId }, { topic: "devices" });
}
