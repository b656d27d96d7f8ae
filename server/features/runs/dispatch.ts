import { Answer, type AssignedRun, LIVE_STATUSES, RunOptions, type RunStatus } from "@muster/connector/protocol";
import type { Context, DeviceActor } from "../../platform/context";
import type { Prisma, Tx } from "../../platform/database";
import { worktreeOf } from "../changes/worktree";
import { type AnnouncedRun, announcedFields, announceToViewers } from "./announce";
import { askerFields } from "./askers";
import { DEVICE_JOB_PREFIX } from "./origin";

/**
 * Sets a run to `waiting` or `running`, by whether it has an open approval or question. A caller that has not locked the
 * run's row may only replace `lost`: an approval stored between the count and the write has replaced that already.
 */
export async function refreshStatus(tx: Tx, runId: string, from: RunStatus[]): Promise<AnnouncedRun> {
  const open = await tx.ask.count({ where: { runId, settledAt: null } });
  await tx.run.updateMany({
    where: { id: runId, status: { in: from } },
    data: { status: open > 0 ? "waiting" : "running" },
  });
  return tx.run.findUniqueOrThrow({ where: { id: runId }, select: announcedFields });
}

const assignedFields = {
  id: true,
  kind: true,
  status: true,
  options: true,
  threadId: true,
  cancelRequested: true,
  worktree: true,
  ...askerFields,
  thread: { select: { worktree: true, worktreeBy: true, kind: true, title: true } },
  agent: { select: { localName: true } },
  project: { select: { key: true } },
  asks: { where: { settledAt: null, answer: { not: null } }, select: { id: true, answer: true } },
} satisfies Prisma.RunSelect;

export async function assignedRuns({ db, bus, actor }: Context<DeviceActor>, runIds: string[]): Promise<AssignedRun[]> {
  const { deviceId } = actor;
  // Through the device and with no list of ids, so that every wake-up is the same statement, planned once.
  const device = await db.device.findUnique({
    where: { id: deviceId },
    select: {
      ownerId: true,
      workspace: { select: { pausedAt: true } },
      runs: { where: { status: { in: [...LIVE_STATUSES] } }, select: assignedFields, orderBy: { createdAt: "asc" } },
    },
  });
  if (!device) return [];
  const { workspace, runs: live } = device;
  const liveIds = new Set(live.map(({ id }) => id));
  const otherIds = runIds.filter((id) => !liveIds.has(id));
  const others =
    otherIds.length > 0
      ? await db.run.findMany({ where: { deviceId, id: { in: otherIds } }, select: assignedFields })
      : [];
  const runs = [...live, ...others];
  for (const run of runs) {
    if (run.status === "lost") announceToViewers(bus, await refreshStatus(db, run.id, ["lost"]));
  }
  const offered = runs.filter((run) => !(workspace.pausedAt && run.status === "queued"));
  return offered.map(({ agent, project, asks, thread, requesterId, passedOnBy, ...run }) => ({
    ...run,
    // Also stops a run whose claim raced the pause.
    cancelRequested:
      run.cancelRequested || (workspace.pausedAt !== null && !agent.localName.startsWith(DEVICE_JOB_PREFIX)),
    worktree: worktreeOf({ thread, requesterId, passedOnBy, worktree: run.worktree }, device.ownerId),
    agent: agent.localName,
    options: RunOptions.nullable().parse(run.options) ?? undefined,
    projectKey: project?.key ?? null,
    answers: asks.map(({ id, answer }) => ({ id, answer: Answer.parse(JSON.parse(answer ?? "")) })),
  }));
}

export async function explainQueue(
  { db, bus, actor }: Context<DeviceActor>,
  runId: string,
  reason: string,
): Promise<null> {
  const [run] = await db.run.updateManyAndReturn({
    where: { id: runId, deviceId: actor.deviceId, status: "queued" },
    data: { queueReason: reason },
    select: announcedFields,
  });
  if (run) announceToViewers(bus, run);
  return null;
}
