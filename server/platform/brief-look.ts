import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 2000;

/** Gives undefined if `look` fails or is slow. Looks at a frozen database share one query, and do not pile up. */
export function briefLook<Value>(look: () => Promise<Value>): () => Promise<Value | undefined> {
  let underWay: Promise<Value | undefined> | undefined;
  return () => {
    underWay ??= look()
      .catch(() => undefined)
      .finally(() => (underWay = undefined));
    return Promise.race([underWay, sleep(PATIENCE_MS, undefined, { ref: false })]);
  };
}
