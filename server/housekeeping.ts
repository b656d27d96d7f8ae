import { HEARTBEAT_MS } from "@muster/connector/protocol";
import { expireAsks } from "./features/asks/service";
import { sendDigests } from "./features/autopilots/digest";
import { dropUnposted } from "./features/files/service";
import { startCourier } from "./features/inbox/courier";
import { pruneEvents } from "./features/runs/retention";
import { sweepRuns } from "./features/runs/sweep";
import { startScheduler } from "./features/triggers/scheduler";
import { Alarm } from "./platform/alarm";
import type { Services } from "./platform/context";
import type { Database } from "./platform/database";
import { backUpDaily } from "./platform/database/backup/automatic";

const UPKEEP_MS = 10 * 60_000;

async function sweep(services: Services): Promise<void> {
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

/** The first sweep waits too, which gives devices time to reconnect after a restart. Returns its stop function. */
export function startHousekeeping(services: Services, database: Database): () => void {
  const timer = setInterval(() => {
    sweep(services).catch((error: unknown) => {
      services.log.error(error, "The sweep failed");
    });
  }, HEARTBEAT_MS);
  const upkeeper: Alarm = new Alarm(
    () => upkeep(services, database).finally(() => upkeeper.ringIn(UPKEEP_MS)),
    (error) => services.log.error(error, "The daily backup, or the removal of old events, failed"),
  );
  upkeeper.ringIn(UPKEEP_MS);
  const stopCourier = startCourier(services);
  const stopScheduler = startScheduler(services);
  return () => {
    stopScheduler();
    stopCourier();
    upkeeper.stop();
    clearInterval(timer);
  };
}
