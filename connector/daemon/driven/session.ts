import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { Outcome } from "../../protocol";
import type { Workplace } from "../../runner/work";
import type { RunHandle } from "./calls";

const DRIVER_GONE: Outcome = {
  status: "failed",
  failure: {
    reason: "interrupted",
    message: "The script or program behind this run was interrupted.",
    remedy: "Run it again. A workflow goes on from where it was.",
  },
};

/** The daemon's side of a started run that an outside process drives. */
export class DrivenSession {
  private readonly controller = new AbortController();
  readonly handle: RunHandle;
  /** Resolves when the driver ends the run or is gone, or the run is stopped. */
  readonly released: Promise<unknown>;
  /** What the driver ended the run with. */
  reported: Outcome | undefined;
  isHeld = false;

  constructor(
    run: Pick<RunHandle, "id" | "token">,
    readonly workplace: Workplace,
  ) {
    this.handle = { ...run, key: randomUUID(), prompt: workplace.request.prompt };
    this.released = once(this.controller.signal, "abort");
    workplace.signal.addEventListener("abort", () => this.release());
  }

  get isReleased(): boolean {
    return this.controller.signal.aborted;
  }

  get outcome(): Outcome {
    return this.reported ?? DRIVER_GONE;
  }

  /** Unlike stopping the run, this leaves its children at work. */
  release(): void {
    this.controller.abort();
  }
}
