import { HEARTBEAT_MS } from "@muster/connector/protocol";
import { expireAsks } from "./features/asks/service";
import { sendDigests } from "./features/autopilots/digest";
import { dropUnposted } from "./features/files/service";
import { startCourier } from "./features/inbox/courier";
import { pruneEvents } from "./features/runs/retention";
import { sweepRuns } from "./features/runs/sweep";
import { purgeThreads } from "./features/threads/purge";
import { startScheduler } from "./features/triggers/scheduler";
import { Alarm } from "./platform/alarm";
import type { Services } from "./platform/context";
import type { Database } from "./platform/database";
import { backUpDaily } from "./platform/database/backup/automatic";

const UPKEEP_MS = 10 * 60_000;
const PURGE_MS = 5000;

export async function sweep(services: Services): Promise<void> {
  const expired = { where: { expiresAt: { lt: new Date() } } };
  await sweepRuns(services);
  await expireAsks(services);
  await dropUnposted(services.db);
  await services.db.pairingCode.deleteMany(expired);
  await services.db.invite.deleteMany(expired);
  await services.db.session.deleteMany(expired);
  await sendDigests(services);
}

export async function upkeep({ db, config }: Services, { kind, pool }: Database): Promise<void> {
  if (config.keepEventsDays) await pruneEvents(db, config.keepEventsDays);
  if (kind === "embedded") await backUpDaily(pool, config.dataDir);
}

/** Runs `task` after each pause, the first time too. Returns its stop function. */
function repeat(pauseMs: number, task: () => Promise<void>, report: (error: unknown) => void): () => Promise<void> {
  const alarm: Alarm = new Alarm(() => task().finally(() => alarm.ringIn(pauseMs)), report);
  alarm.ringIn(pauseMs);
  return () => alarm.stop();
}

/**
 * The wait for the first sweep gives devices time to reconnect after a restart. Returns its stop function, which waits
 * for what is under way.
 */
export function startHousekeeping(services: Services, database: Database): () => Promise<void> {
  const { log } = services;
  const stops = [
    repeat(
      HEARTBEAT_MS,
      () => sweep(services),
      (error) => log.error(error, "The sweep failed"),
    ),
    repeat(
      UPKEEP_MS,
      () => upkeep(services, database),
      (error) => log.error(error, "The daily backup, or the removal of old events, failed"),
    ),
    repeat(
      PURGE_MS,
      () => purgeThreads(services.db, PURGE_MS),
      (error) => log.error(error, "The removal of a deleted thread failed"),
    ),
    startCourier(services),
    startScheduler(services),
  ];
  return async () => {
    await Promise.all(stops.map((stop) => stop()));
  };
}
