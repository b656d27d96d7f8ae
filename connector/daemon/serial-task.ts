const RETRY_MS = 1000;

/** Work that runs one at a time. Requests made meanwhile share one more round, and a failed round is repeated. */
export class SerialTask {
  private running: Promise<void> | undefined;
  private isDue = false;
  private retry: NodeJS.Timeout | undefined;

  constructor(
    private readonly work: () => Promise<void>,
    /** Says whether trying again makes sense. */
    private readonly onError: (error: unknown) => boolean,
  ) {}

  /** Resolves, whatever happened, when no round is running or due. */
  request(): Promise<void> {
    this.isDue = true;
    return (this.running ??= Promise.resolve().then(() => this.drain()));
  }

  private async drain(): Promise<void> {
    clearTimeout(this.retry);
    try {
      while (this.isDue) {
        this.isDue = false;
        await this.work();
      }
    } catch (error) {
      if (this.onError(error)) this.retry = setTimeout(() => void this.request(), RETRY_MS).unref();
    }
    this.running = undefined;
  }
}
