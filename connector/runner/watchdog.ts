import ms from "ms";
import type { DriverEvent } from "../drivers/session";
import type { Outcome } from "../protocol";

const SILENCE_MS = 10 * 60_000;

export function stalledFor(silenceMs = SILENCE_MS): Outcome {
  const message = `The agent did nothing for ${ms(silenceMs, { long: true })}.`;
  const remedy = "Check that it works in a terminal on the device, then retry.";
  return { status: "failed", failure: { reason: "stalled", message, remedy } };
}

/** Notices an agent that has gone quiet. A tool at work, or a wait for a person, may be as quiet as it likes. */
export class Watchdog {
  /** Tool calls by id, and waits by their promises. */
  private readonly excuses = new Set<unknown>();
  private readonly timer: NodeJS.Timeout;

  constructor(onStall: () => void, silenceMs = SILENCE_MS) {
    this.timer = setTimeout(() => {
      if (this.excuses.size > 0) this.timer.refresh();
      else onStall();
    }, silenceMs);
  }

  observe(event: DriverEvent): void {
    // A notice is often a retry, which is no progress.
    if (event.type === "notice") return;
    if (event.type === "tool_call") this.excuses.add(event.call.id);
    if (event.type === "tool_result") this.excuses.delete(event.callId);
    this.timer.refresh();
  }

  excuse<Result>(wait: Promise<Result>): Promise<Result> {
    this.excuses.add(wait);
    return wait.finally(() => {
      this.excuses.delete(wait);
      this.timer.refresh();
    });
  }

  stop(): void {
    clearTimeout(this.timer);
  }
}
