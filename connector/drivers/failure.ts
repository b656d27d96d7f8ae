import type { Failure, FailureReason } from "../protocol";

/** Why a run cannot go on, and what to do about it. */
export class RunFailure extends Error {
  readonly failure: Failure;

  constructor(reason: FailureReason, message: string, remedy: string, options?: ErrorOptions) {
    super(`${message} ${remedy}`, options);
    this.failure = { reason, message, remedy };
  }
}
