import { isFinal } from "@muster/connector/protocol";
import type { Bus } from "../../platform/bus";
import type { Prisma } from "../../platform/database";
import { audienceFields, audienceOf } from "../threads/audience";

export const announcedFields = {
  id: true,
  status: true,
  workspaceId: true,
  threadId: true,
  requesterId: true,
  deviceId: true,
  device: { select: { ownerId: true } },
  thread: { select: audienceFields },
} satisfies Prisma.RunSelect;

export type AnnouncedRun = Prisma.RunGetPayload<{ select: typeof announcedFields }>;

/** Tells those who may see the run that it changed. */
export function announceToViewers(bus: Bus, run: AnnouncedRun): void {
  const { id: runId, threadId, workspaceId } = run;
  const { userIds } = run.thread ? audienceOf(run.thread) : { userIds: [run.requesterId] };
  const audience = { workspaceId, userIds: userIds && [...userIds, run.device.ownerId] };
  bus.announce(audience, { topic: "run", runId, threadId });
  // A run's end adds a message to its thread.
  if (threadId && isFinal(run.status)) bus.announce(audience, { topic: "messages", threadId });
}

/** For a change that the run's device did not make itself. */
export function announceRun(bus: Bus, run: AnnouncedRun): void {
  bus.wakeDevice(run.deviceId);
  announceToViewers(bus, run);
}
