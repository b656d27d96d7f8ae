import type { Responder } from "@muster/connector/protocol";
import type { Socket } from "socket.io";

const MAX_BACKLOG_CHARS = 16_000_000;
const MAX_VALUES = 100_000;

/** Checking a request's input costs time and memory for each value, and nobody else is served meanwhile. */
function isTooWide(input: unknown): boolean {
  const values = [input];
  for (const value of values) {
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) continue;
    for (const inner of Array.isArray(value) ? value : Object.values(value)) {
      if (values.push(inner) > MAX_VALUES) return true;
    }
  }
  return false;
}

/** Drops a reader that cannot keep up. It reconnects, and reads what it missed from the database at its own pace. */
export function dropWhenBehind({ conn }: Socket): void {
  let backlog = 0;
  // The engine flushes only once the previous write has left.
  conn.on("flush", () => (backlog = 0));
  conn.on("packetCreate", ({ data }: { data?: string }) => {
    backlog += data?.length ?? 0;
    if (backlog > MAX_BACKLOG_CHARS) conn.close(true);
  });
}

/** Refuses a socket's request if it is too large, or while it has as many of that name unanswered as `limitFor` allows. */
export function limitUnanswered(respond: Responder, limitFor: (name: unknown) => number): Responder {
  const unanswered = new Map<unknown, number>();
  const count = (name: unknown, change: number): void => {
    const now = (unanswered.get(name) ?? 0) + change;
    if (now === 0) unanswered.delete(name);
    else unanswered.set(name, now);
  };
  return async (name, input) => {
    if ((unanswered.get(name) ?? 0) >= limitFor(name)) {
      return {
        ok: false,
        code: "TOO_MANY_REQUESTS",
        message: "Too many requests are unanswered. Wait for the answers.",
      };
    }
    if (isTooWide(input)) {
      const message = `A request may hold ${MAX_VALUES.toLocaleString("en")} values. Send it in parts.`;
      return { ok: false, code: "PAYLOAD_TOO_LARGE", message };
    }
    count(name, 1);
    return respond(name, input).finally(() => count(name, -1));
  };
}
