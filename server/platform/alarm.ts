/** Runs a task at the earliest time that it is asked for, and never twice at once. */
export class Alarm {
  #dueAt = Infinity;
  #timer: NodeJS.Timeout | undefined;
  #running: Promise<void> | undefined;
  #stopped = false;

  constructor(
    private readonly task: () => Promise<void>,
    private readonly report: (error: unknown) => void,
  ) {}

  ringIn(ms: number): void {
    if (Date.now() + ms >= this.#dueAt) return;
    this.#dueAt = Date.now() + ms;
    this.#arm();
  }

  /** Resolves when a task that is under way has ended. */
  async stop(): Promise<void> {
    this.#stopped = true;
    clearTimeout(this.#timer);
    await this.#running;
  }

  #arm(): void {
    if (this.#running || this.#stopped || this.#dueAt === Infinity) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#ring(), Math.max(this.#dueAt - Date.now(), 0));
  }

  async #ring(): Promise<void> {
    this.#dueAt = Infinity;
    // Begins a tick later, so that a task which asks for its next time already counts as running.
    this.#running = Promise.resolve()
      .then(this.task)
      .catch((error: unknown) => {
        // A stop that runs out of patience closes the database under a task.
        if (!this.#stopped) this.report(error);
      });
    await this.#running;
    this.#running = undefined;
    this.#arm();
  }
}
