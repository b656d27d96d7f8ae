import { isFinal } from "@muster/connector/protocol";
import type { Audience, Bus } from "../../platform/bus";
import type { Prisma } from "../../platform/database";
import { audienceFields, audienceOf } from "../threads/audience";

export const announcedFields = {
  id: true,
  kind: true,
  status: true,
  workspaceId: true,
  threadId: true,
  isShared: true,
  requesterId: true,
  deviceId: true,
  device: { select: { ownerId: true } },
  thread: { select: audienceFields },
} satisfies Prisma.RunSelect;

export type AnnouncedRun = Prisma.RunGetPayload<{ select: typeof announcedFields }>;

function viewersOf({ thread, isShared, workspaceId, requesterId, device }: AnnouncedRun): Audience {
  if (isShared) return { workspaceId };
  const { userIds } = thread ? audienceOf(thread) : { userIds: [requesterId] };
  return { workspaceId, userIds: userIds && [...userIds, device.ownerId] };
}

export function announceChanges(bus: Bus, run: AnnouncedRun): void {
  bus.announce(viewersOf(run), { topic: "changes", threadId: run.threadId });
}

/** Tells those who may see the run that it changed. */
export function announceToViewers(bus: Bus, run: AnnouncedRun): void {
  const { id: runId, threadId } = run;
  const audience = viewersOf(run);
  if (run.kind === "check") announceChanges(bus, run);
  bus.announce(audience, { topic: "run", runId, threadId });
  // A run's end adds a message to its thread.
  if (threadId && isFinal(run.status)) bus.announce(audience, { topic: "messages", threadId });
}

/** For a change that the run's device did not make itself. */
export function announceRun(bus: Bus, run: AnnouncedRun): void {
  bus.wakeDevice(run.deviceId);
  announceToViewers(bus, run);
}
