import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

export type Side = "client" | "server";
type Ends = Record<Side, Socket>;

/** A TCP proxy on loopback that misbehaves on request. It takes its targets in turn. */
export class FaultyProxy {
  /** Added to every chunk, each way. */
  delayMs = 0;
  /** Sees what the target sends, when it sends it. */
  onReply: ((chunk: Buffer) => void) | undefined;
  private readonly listener = createServer({ noDelay: true }, (client) => this.join(client));
  private readonly live = new Set<Ends>();
  private readonly sockets = new Set<Socket>();
  private gate: Promise<unknown> = Promise.resolve();
  private turn = 0;

  private constructor(private readonly targets: number[]) {}

  static async to(...ports: number[]): Promise<FaultyProxy> {
    const proxy = new FaultyProxy(ports);
    await once(proxy.listener.listen(0, "127.0.0.1"), "listening");
    return proxy;
  }

  get port(): number {
    return (this.listener.address() as AddressInfo).port;
  }

  /** Resets every connection, and loses what was on its way. */
  cut(): void {
    for (const ends of this.take()) Object.values(ends).forEach(reset);
  }

  /** Drops every connection, and tells at most one side. The other is reset after `silenceMs`, as keepalive would. */
  halfOpen(told: Side | "nobody", silenceMs: number): void {
    for (const ends of this.take()) {
      if (told !== "nobody") reset(ends[told]);
      setTimeout(() => Object.values(ends).forEach(reset), silenceMs).unref();
    }
  }

  /** Passes nothing on to the target until `work` is done. */
  holdDuring(work: Promise<unknown>): void {
    this.gate = Promise.allSettled([this.gate, work]);
  }

  close(): void {
    this.listener.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private take(): Ends[] {
    const taken = [...this.live];
    this.live.clear();
    return taken;
  }

  private join(client: Socket): void {
    const port = this.targets[this.turn++ % this.targets.length] ?? 0;
    const ends = { client, server: connect({ port, host: "127.0.0.1", noDelay: true }) };
    this.live.add(ends);
    ends.server.on("data", (chunk: Buffer) => this.onReply?.(chunk));
    this.carry(ends, ends.client, ends.server);
    this.carry(ends, ends.server, ends.client);
  }

  private carry(ends: Ends, from: Socket, to: Socket): void {
    let queue: Promise<unknown> = Promise.resolve();
    const inOrder = (step: () => void): void => {
      const delay = this.delayMs > 0 ? sleep(this.delayMs) : undefined;
      queue = queue.then(async () => {
        await delay;
        if (this.live.has(ends)) step();
      });
    };
    const pass = (chunk: Buffer): void => {
      const { gate } = this;
      if (from === ends.client) queue = queue.then(() => gate);
      inOrder(() => to.write(chunk));
    };
    this.sockets.add(from);
    // "close" follows every error.
    from.on("data", pass).on("error", () => undefined);
    from.on("close", () => {
      this.sockets.delete(from);
      inOrder(() => {
        this.live.delete(ends);
        to.end();
      });
    });
  }
}

function reset(socket: Socket): void {
  if (socket.readyState === "open") socket.resetAndDestroy();
  else socket.destroy();
}
