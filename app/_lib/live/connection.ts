import { HEARTBEAT_MS } from "@muster/connector/protocol";
import type { Change, EventBatch, ServerToViewer, ViewerToServer, WatchReply } from "@muster/connector/protocol";
import { io, type ManagerOptions, type Socket } from "socket.io-client";
import { Signal } from "../signal";

const REPLY_TIMEOUT_MS = 10_000;
const MAX_WATCHED_RUNS = 200;

export type Typing = Parameters<ServerToViewer["typing"]>[0];

export interface Listener {
  events(batch: EventBatch): void;
  change(change: Change): void;
  typing(typing: Typing): void;
  latest(reply: WatchReply): void;
  /** Hints may have been missed, or access lost: everything on screen should be read again. */
  unsure(): void;
}

export interface Interest {
  kind: "thread" | "run";
  id: string;
}

/** The tab's one socket. It keeps the server told of what is on screen. */
export class Connection {
  readonly offline = new Signal(false);
  readonly #listener: Listener;
  readonly #interests = new Set<Interest>();
  #send: (() => void) | undefined;
  #sendQueued = false;
  #socket: Socket<ServerToViewer, ViewerToServer> | undefined;

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  /** Returns the way to stop watching. */
  watch(interest: Interest): () => void {
    this.#interests.add(interest);
    this.#sendSoon();
    return () => {
      this.#interests.delete(interest);
      this.#sendSoon();
    };
  }

  /** Worth nothing later, so neither kept while offline nor repeated. */
  sayTyping(threadId: string): void {
    if (this.#socket?.connected) this.#socket.emit("typing", { threadId }, () => undefined);
  }

  /** Returns the way to close. */
  open(workspace: string, dial: (options: Partial<ManagerOptions>) => Socket = io): () => void {
    const socket: Socket<ServerToViewer, ViewerToServer> = dial({
      transports: ["websocket"],
      forceNew: true,
      reconnectionDelay: 300,
      reconnectionDelayMax: 3000,
    });
    let inStep = false;

    const send = (): void => {
      if (!socket.connected) return;
      const { id } = socket;
      const watch = { workspace, threadIds: this.#ids("thread"), runIds: this.#ids("run").slice(-MAX_WATCHED_RUNS) };
      socket.timeout(REPLY_TIMEOUT_MS).emit("watch", watch, (error: Error | null, reply) => {
        if (error) {
          // A socket can look open long after a sleep has cut it.
          if (socket.id === id) socket.disconnect().connect();
          return;
        }
        if (!inStep || !reply.ok) this.#listener.unsure();
        inStep = reply.ok;
        if (reply.ok) this.#listener.latest(reply.value);
      });
    };
    const beat = (): void => {
      if (socket.connected) send();
      // An attempt that began while the network was down may hang on long after it is back.
      else socket.disconnect().connect();
    };
    const lost = (): void => {
      inStep = false;
      this.offline.set(true);
      // socket.io does not retry when the server turns it away, as it does a revoked session.
      if (!socket.active) this.#listener.unsure();
    };

    socket.on("connect", () => {
      this.offline.set(false);
      send();
    });
    socket.on("disconnect", lost).on("connect_error", lost);
    socket.on("events", (batch) => this.#listener.events(batch));
    socket.on("change", (change) => this.#listener.change(change));
    socket.on("typing", (typing) => this.#listener.typing(typing));

    const closed = new AbortController();
    const heartbeat = setInterval(beat, HEARTBEAT_MS);
    addEventListener("online", beat, { signal: closed.signal });
    document.addEventListener("visibilitychange", beat, { signal: closed.signal });
    this.#send = send;
    this.#socket = socket;

    return () => {
      clearInterval(heartbeat);
      closed.abort();
      socket.off().disconnect();
    };
  }

  #ids(kind: Interest["kind"]): string[] {
    return [...new Set([...this.#interests].filter((interest) => interest.kind === kind).map(({ id }) => id))];
  }

  #sendSoon(): void {
    if (this.#sendQueued) return;
    this.#sendQueued = true;
    queueMicrotask(() => {
      this.#sendQueued = false;
      this.#send?.();
    });
  }
}
