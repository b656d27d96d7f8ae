/** Runs a task at the earliest time that it is asked for, and never twice at once. */
export class Alarm {
  #dueAt = Infinity;
  #timer: NodeJS.Timeout | undefined;
  #running = false;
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

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  #arm(): void {
    if (this.#running || this.#stopped || this.#dueAt === Infinity) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#ring(), Math.max(this.#dueAt - Date.now(), 0));
  }

  async #ring(): Promise<void> {
    this.#dueAt = Infinity;
    this.#running = true;
    await this.task().catch((error: unknown) => {
      // Stopping closes the database under a task.
      if (!this.#stopped) this.report(error);
    });
    this.#running = false;
    this.#arm();
  }
}
