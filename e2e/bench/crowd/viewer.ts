import { HEARTBEAT_MS, type RunEvent, type ServerToViewer, type ViewerToServer } from "@muster/connector/protocol";
import { io, type Socket } from "socket.io-client";
import { SerialTask } from "../../../connector/daemon/serial-task";
import { type Account, allEvents } from "../../fixtures/api";

export interface Show {
  threadId: string;
  runId: string;
  /** When each of the run's text events was made. */
  sentAt: number[];
}

/** Follows one run in its thread as a tab does: with its socket's settings, its heartbeat, and its reading of gaps. */
export class LightViewer {
  /** From being made to being seen, for each text event. */
  readonly delays: number[] = [];
  /** When it had last connected and caught up. */
  backAt = 0;
  hasSeenEnd = false;
  isInOrder = true;
  private lastSeq = 0;
  private readonly socket: Socket<ServerToViewer, ViewerToServer>;
  private heartbeat: NodeJS.Timeout;

  constructor(
    account: Account,
    readonly show: Show,
  ) {
    const { url, token, workspace, api } = account;
    const { threadId, runId } = show;
    const settings = { transports: ["websocket"], forceNew: true, reconnectionDelay: 300, reconnectionDelayMax: 3000 };
    const socket = (this.socket = io(url, { ...settings, auth: { token } }));
    const serially = (work: () => Promise<void>): SerialTask => new SerialTask(work, () => socket.connected);
    let [connectedAt, knownSeq] = [0, 0];
    const catchingUp = serially(async () => {
      if (this.lastSeq < knownSeq) this.take(this.lastSeq + 1, await allEvents(account, runId, this.lastSeq));
    });
    const watching = serially(async () => {
      if (!socket.connected) return;
      const reply = await this.socket.emitWithAck("watch", { workspace, threadIds: [threadId], runIds: [runId] });
      if (!reply.ok) throw new Error(reply.message);
      knownSeq = Math.max(knownSeq, reply.value.runs[runId] ?? 0);
      await catchingUp.request();
      if (this.backAt < connectedAt) this.backAt = performance.now();
    });
    const listing = serially(async () => {
      await api.agents.list.query({ workspace });
    });

    this.socket.on("connect", () => {
      connectedAt = performance.now();
      void watching.request();
    });
    this.socket.on("change", ({ topic }) => void (topic === "devices" && listing.request()));
    this.socket.on("events", ({ firstSeq, events }) => {
      knownSeq = Math.max(knownSeq, firstSeq + events.length - 1);
      if (firstSeq > this.lastSeq + 1) void catchingUp.request();
      else this.take(firstSeq, events);
    });
    this.heartbeat = setTimeout(() => {
      this.heartbeat = setInterval(() => void watching.request(), HEARTBEAT_MS);
    }, Math.random() * HEARTBEAT_MS);
  }

  close(): void {
    clearInterval(this.heartbeat);
    this.socket.close();
  }

  private take(firstSeq: number, events: RunEvent[]): void {
    for (const event of events.slice(this.lastSeq + 1 - firstSeq)) {
      this.lastSeq++;
      if (event.type === "end") this.hasSeenEnd = true;
      if (event.type !== "text") continue;
      if (parseInt(event.text) !== this.delays.length) this.isInOrder = false;
      this.delays.push(performance.now() - (this.show.sentAt[this.delays.length] ?? NaN));
    }
  }
}
