import { type AutopilotStatus, type RunEventOf, storable } from "@muster/connector/protocol";
import type { Tx } from "../../platform/database";
import { nextDigestAt } from "./digest";
import { tellOwner } from "./notices";

/** The owner brought these about, by hand or in the config. */
const NO_NEWS = new Set(["person", "cap"]);

/** Stores what a device announces. True if its owner's Inbox has changed. */
export async function syncAutopilots(tx: Tx, deviceId: string, statuses: AutopilotStatus[]): Promise<boolean> {
  await tx.autopilot.updateMany({
    where: { deviceId, status: { not: null }, key: { notIn: statuses.map(({ id }) => id) } },
    data: { status: null, digestAt: null },
  });
  let hasNews = false;
  for (const status of statuses) {
    const { id: key, name, pause, lapsedPause } = status;
    const data = { name, status: JSON.stringify(status) };
    const { id: autopilotId, digestAt } = await tx.autopilot.upsert({
      where: { deviceId_key: { deviceId, key } },
      create: { deviceId, key, ...data },
      update: data,
      select: { id: true, digestAt: true },
    });
    if (!digestAt)
      await tx.autopilot.updateMany({ where: { id: autopilotId }, data: { digestAt: nextDigestAt(status) } });
    if (lapsedPause && lapsedPause.id !== pause?.id) {
      const text = `It has since resumed; the device was offline at the time.\n${lapsedPause.reason}`;
      if (await tellOwner(tx, { autopilotId, kind: "paused", pauseId: lapsedPause.id, text })) hasNews = true;
    }
    if (!pause || NO_NEWS.has(pause.cause)) continue;
    const kind = pause.cause === "held" ? "held" : "paused";
    if (await tellOwner(tx, { autopilotId, kind, pauseId: pause.id, text: pause.reason })) hasNews = true;
  }
  return hasNews;
}

/** After time offline, rounds can arrive before their autopilot is announced, and in any order. */
export async function recordRound(tx: Tx, runId: string, event: RunEventOf<"round">): Promise<void> {
  const { autopilotId: key, number, status = null, passRate = null, tokens, costUsd = null, commit } = event;
  const run = await tx.run.findFirst({
    where: { id: runId, kind: "round" },
    select: { deviceId: true, createdAt: true },
  });
  if (!run) return;
  const { deviceId, createdAt: at } = run;
  // The write makes two runs of one round take turns.
  const { id: autopilotId } = await tx.autopilot.upsert({
    where: { deviceId_key: { deviceId, key } },
    create: { deviceId, key },
    update: { key },
    select: { id: true },
  });
  const others = { autopilotId, number, runId: { not: runId } };
  const isLatest = (await tx.autopilotRound.count({ where: { ...others, at: { gt: at } } })) === 0;
  if (isLatest) await tx.autopilotRound.updateMany({ where: { ...others, isLatest }, data: { isLatest: false } });
  const data = {
    autopilotId,
    number,
    isLatest,
    at,
    status,
    passRate,
    tokens,
    costUsd,
    record: JSON.stringify(event),
    ...(commit && { commitHash: storable(commit.hash), subject: storable(commit.subject) }),
  };
  await tx.autopilotRound.upsert({
    where: { runId },
    create: { runId, ...data },
    update: data,
    select: { runId: true },
  });
}
