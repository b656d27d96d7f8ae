import { HEARTBEAT_MS } from "@muster/connector/protocol";
import { dropUnposted } from "./features/files/service";
import { startCourier } from "./features/inbox/courier";
import { sweepRuns } from "./features/runs/sweep";
import { startScheduler } from "./features/triggers/scheduler";
import type { Services } from "./platform/context";

async function sweep(services: Services): Promise<void> {
  const expired = { where: { expiresAt: { lt: new Date() } } };
  await sweepRuns(services);
  await dropUnposted(services.db);
  await services.db.pairingCode.deleteMany(expired);
  await services.db.invite.deleteMany(expired);
  await services.db.session.deleteMany(expired);
}

/** The first sweep waits too, which gives devices time to reconnect after a restart. Returns its stop function. */
export function startHousekeeping(services: Services): () => void {
  const timer = setInterval(() => {
    sweep(services).catch((error: unknown) => {
      services.log.error(error, "The sweep failed");
    });
  }, HEARTBEAT_MS);
  const stopCourier = startCourier(services);
  const stopScheduler = startScheduler(services);
  return () => {
    stopScheduler();
    stopCourier();
    clearInterval(timer);
  };
}
