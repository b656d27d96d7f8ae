import type { Services } from "../../platform/context";
import { dispatchNew, retireAsks } from "./dispatch";

/** Gathers a burst of changes into one round, and keeps that round out of the way of a reply's first words. */
const GATHER_MS = 150;

/** Acts on notifications once they are committed. Returns its stop function. */
export function startCourier(services: Services): () => void {
  let timer: NodeJS.Timeout | undefined;
  let stopped = false;
  async function round(): Promise<void> {
    timer = undefined;
    await retireAsks(services);
    await dispatchNew(services);
  }
  services.bus.onAnnounce(({ topic }) => {
    if (stopped || (topic !== "run" && topic !== "messages")) return;
    timer ??= setTimeout(() => {
      round().catch((error: unknown) => {
        services.log.error(error, "Notifications could not be dispatched");
      });
    }, GATHER_MS);
  });
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}
