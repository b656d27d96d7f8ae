/** A call that did not succeed, or a workflow that was stopped. */
export class StepError extends Error {
  override readonly name: string = "StepError";
  /** A run's failure reason such as `quota`; `policy` for a denial; `cancelled`; else `failed`. */
  readonly reason: string;
  readonly runId: string | undefined;

  constructor(reason: string, message: string, runId?: string) {
    super(message);
    this.reason = reason;
    this.runId = runId;
  }
}
