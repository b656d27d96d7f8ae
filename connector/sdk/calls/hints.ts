import { io, type Socket } from "socket.io-client";
import * as z from "zod";

/** A hint can be lost, so each run is also looked at unprompted: seldom while hints arrive, often while none can. */
const LOOK_AGAIN_MS = { connected: 30_000, offline: 2000 };
const MAX_WATCHED_RUNS = 200;

const Hint = z.object({ runId: z.string() });

/** One socket to a workspace, which says when a run is worth reading again. It never keeps the process alive. */
export class Hints {
  private readonly socket: Socket;
  private readonly listeners = new Map<string, Set<() => void>>();
  /** The run of each listener that wants to hear of every event. */
  private readonly streams = new Map<() => void, string>();
  private isWatchDue = false;

  constructor(
    url: string,
    token: string,
    private readonly workspace: string,
  ) {
    this.socket = io(url, { transports: ["websocket"], auth: { token }, forceNew: true, autoUnref: true });
    const onHint = (hint: unknown): void => this.wake([Hint.safeParse(hint).data?.runId ?? ""]);
    this.socket.on("change", onHint).on("events", onHint);
    this.socket.on("connect", () => this.watch(() => this.listeners.keys()));
    this.socket.on("disconnect", () => this.wake(this.listeners.keys()));
  }

  /** Yields at once, and then whenever the run's status, or with `ofEvents` its log, may have changed. */
  async *about(runId: string, ofEvents: boolean): AsyncGenerator<void, void> {
    let hinted = (): void => undefined;
    const listener = (): void => hinted();
    const listeners = this.listeners.getOrInsert(runId, new Set()).add(listener);
    if (ofEvents) this.stream(listener, runId);
    try {
      for (;;) {
        const hint = new Promise<void>((resolve) => (hinted = resolve));
        yield;
        const timer = setTimeout(listener, LOOK_AGAIN_MS[this.socket.connected ? "connected" : "offline"]);
        await hint;
        clearTimeout(timer);
      }
    } finally {
      this.streams.delete(listener);
      listeners.delete(listener);
      if (listeners.size === 0) this.listeners.delete(runId);
    }
  }

  private stream(listener: () => void, runId: string): void {
    this.streams.set(listener, runId);
    if (this.isWatchDue) return;
    this.isWatchDue = true;
    setImmediate(() => {
      this.isWatchDue = false;
      if (this.socket.connected) this.watch(() => this.streams.values());
    });
  }

  /** What happened before the server took the watch brought no hint, so `missed` are woken afterwards. */
  private watch(missed: () => Iterable<string>): void {
    const runIds = [...new Set(this.streams.values())].slice(0, MAX_WATCHED_RUNS);
    this.socket.emit("watch", { workspace: this.workspace, threadIds: [], runIds }, () => this.wake(missed()));
  }

  private wake(runIds: Iterable<string>): void {
    for (const runId of runIds) for (const listener of this.listeners.get(runId) ?? []) listener();
  }
}
