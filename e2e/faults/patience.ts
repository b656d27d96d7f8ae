import { setTimeout as sleep } from "node:timers/promises";
import { isTRPCClientError } from "@trpc/client";
import type { AppRouter } from "../../server/trpc/router";

const ATTEMPT_MS = 5000;
const PAUSE_MS = 100;

export function isRefusal(error: unknown): boolean {
  return isTRPCClientError<AppRouter>(error) && (error.data?.httpStatus ?? 500) < 500;
}

/** Repeats a call until the server answers or refuses it, as a careful script would. */
export async function insist<Result>(
  over: AbortSignal,
  call: (options: { signal: AbortSignal }) => Promise<Result>,
): Promise<Result> {
  for (;;) {
    try {
      return await call({ signal: AbortSignal.timeout(ATTEMPT_MS) });
    } catch (error) {
      if (isRefusal(error)) throw error;
      await sleep(PAUSE_MS);
      over.throwIfAborted();
    }
  }
}

/** False if `isDone` is still false after `limitMs`. */
export async function within(limitMs: number, isDone: () => boolean | Promise<boolean>): Promise<boolean> {
  const deadline = performance.now() + limitMs;
  while (!(await isDone())) {
    if (performance.now() > deadline) return false;
    await sleep(50);
  }
  return true;
}
