import { HEARTBEAT_MS } from "@muster/connector/protocol";
import { Alarm } from "../../platform/alarm";
import type { Services } from "../../platform/context";
import { deliverDue } from "./delivery";
import { dispatchNew, retireAsks } from "./dispatch";

/** Gathers a burst of changes into one round, and keeps that round out of the way of a reply's first words. */
const GATHER_MS = 150;

/**
 * Acts on notifications once they are committed. It works from rows alone, so what a restart interrupts goes on.
 * Returns its stop function.
 */
export function startCourier(services: Services): () => Promise<void> {
  const report = (error: unknown): void => {
    services.log.error(error, "Notifications could not be sent");
  };
  // Apart from the dispatcher, so that a slow receiver holds up nobody's inbox.
  const sender: Alarm = new Alarm(async () => {
    sender.ringIn(HEARTBEAT_MS);
    const dueAt = await deliverDue(services);
    if (dueAt) sender.ringIn(dueAt.getTime() - Date.now());
  }, report);
  const dispatcher: Alarm = new Alarm(async () => {
    dispatcher.ringIn(HEARTBEAT_MS);
    await retireAsks(services);
    while (await dispatchNew(services)) sender.ringIn(0);
  }, report);

  services.bus.onAnnounce(({ topic }) => {
    if (topic === "run" || topic === "inbox" || topic === "messages") dispatcher.ringIn(GATHER_MS);
  });
  const alarms = [dispatcher, sender];
  for (const alarm of alarms) alarm.ringIn(0);
  return async () => {
    await Promise.all(alarms.map((alarm) => alarm.stop()));
  };
}
