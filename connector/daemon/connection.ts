import { EventEmitter } from "node:events";
import { io, type Socket } from "socket.io-client";
import * as z from "zod";
import {
  acknowledgeWith,
  createCaller,
  DEVICE_CALLS,
  DEVICE_NAMESPACE,
  type DeviceHandshake,
  Dismissal,
  PROTOCOL_VERSION,
  type Responder,
} from "../protocol";
import type { ActivePairing } from "../state/pairings";

const REPLY_TIMEOUT_MS = 60_000;
const RETRY_REFUSED_MS = 15_000;

interface ConnectionEvents {
  connected: [];
  /** Once per outage, with its cause. */
  offline: [string];
  wake: [];
  dismissed: [Dismissal];
}

/** socket.io says only "websocket error", and keeps the reason within. */
const TransportError = z.object({ description: z.object({ message: z.string().min(1) }) });

function causeOf(error: Error): string {
  return TransportError.safeParse(error).data?.description.message ?? error.message;
}

/** The one outgoing socket of a pairing. It reconnects, with jitter, until it is closed or dismissed. */
export class Connection extends EventEmitter<ConnectionEvents> {
  private readonly socket: Socket;
  private retry: NodeJS.Timeout | undefined;
  /** Why the server cannot be reached just now. */
  problem: string | undefined;

  /** Rejects while offline: what matters is sent again after the next `connected`. */
  readonly call = createCaller(DEVICE_CALLS, (name, input) =>
    this.isOnline
      ? this.socket.timeout(REPLY_TIMEOUT_MS).emitWithAck(name, input)
      : Promise.reject(new Error("offline")),
  );

  constructor({ server, credential }: Pick<ActivePairing, "server" | "credential">, respond: Responder) {
    super();
    this.socket = io(server + DEVICE_NAMESPACE, {
      transports: ["websocket"],
      auth: { credential, protocol: PROTOCOL_VERSION } satisfies DeviceHandshake,
      forceNew: true,
      reconnectionDelay: 250,
      reconnectionDelayMax: 10_000,
    });
    this.socket.onAny(acknowledgeWith(respond));
    this.socket.on("wake", () => this.emit("wake"));
    this.socket.on("dismissed", (dismissal) => this.dismiss(dismissal));
    this.socket.on("connect", () => {
      this.problem = undefined;
      this.emit("connected");
    });
    this.socket.on("connect_error", (error) => {
      if (!this.dismiss("data" in error ? error.data : undefined)) this.lose(causeOf(error));
    });
    this.socket.on("disconnect", (reason) => {
      if (reason !== "io client disconnect") this.lose("the connection broke off");
    });
  }

  get isOnline(): boolean {
    return this.socket.connected;
  }

  /** Tries again after a dismissal. False when there was none. */
  reopen(): boolean {
    if (this.socket.active) return false;
    this.socket.connect();
    return true;
  }

  close(): void {
    clearTimeout(this.retry);
    this.socket.disconnect();
  }

  private lose(cause: string): void {
    const isNew = this.problem === undefined;
    this.problem = cause;
    if (isNew) this.emit("offline", cause);
  }

  private dismiss(message: unknown): boolean {
    const dismissal = Dismissal.safeParse(message).data;
    if (!dismissal) return false;
    this.close();
    // The server may be put right, or updated. Two holders of one credential would only keep ousting each other.
    if (dismissal.reason === "unknown" || dismissal.reason === "version") {
      this.retry = setTimeout(() => this.reopen(), RETRY_REFUSED_MS);
    }
    const isNew = this.problem !== dismissal.message;
    this.problem = dismissal.message;
    if (isNew) this.emit("dismissed", dismissal);
    return true;
  }
}
