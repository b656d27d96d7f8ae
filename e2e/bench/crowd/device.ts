import { type EventDraft, HEARTBEAT_MS } from "@muster/connector/protocol";
import { Connection } from "../../../connector/daemon/connection";
import { SerialTask } from "../../../connector/daemon/serial-task";
import { eventText } from "../load";
import type { Machine } from "./people";

/** The connector's own connection, making the daemon's calls at the daemon's times, with a journal in memory. */
export class LightDevice {
  /** When each text event was made. */
  readonly sentAt: number[] = [];
  runId: string | undefined;
  /** When it had last connected, announced itself and reconciled. */
  backAt = 0;
  private readonly connection: Connection;
  private readonly uplink: SerialTask;
  private readonly lines: string[] = [];
  private acknowledged = 0;
  private heartbeat: NodeJS.Timeout;

  constructor(server: string, { credential, profile }: Machine) {
    const connection = (this.connection = new Connection({ server, credential }, () =>
      Promise.resolve({ ok: true, value: null }),
    ));
    const serially = (work: () => Promise<void>): SerialTask => new SerialTask(work, () => connection.isOnline);
    let announcedAt = 0;
    const announcing = serially(async () => {
      await connection.call("announce", profile);
      announcedAt = performance.now();
    });
    const reconciling = serially(async () => {
      const [run] = await connection.call("reconcile", { runIds: this.runId ? [this.runId] : [] });
      if (run?.status === "queued" && (await connection.call("claim", { runId: run.id }))) this.runId = run.id;
      if (this.backAt < announcedAt) this.backAt = performance.now();
    });
    this.uplink = serially(() => this.send());
    connection.on("wake", () => void reconciling.request());
    connection.on("connected", () => {
      void this.uplink.request();
      void announcing.request().then(() => reconciling.request());
    });
    // Daemons have started at all sorts of times.
    this.heartbeat = setTimeout(() => {
      this.heartbeat = setInterval(() => void reconciling.request(), HEARTBEAT_MS);
      void reconciling.request();
    }, Math.random() * HEARTBEAT_MS);
  }

  say(): void {
    this.record({ type: "text", text: eventText(this.sentAt.length) });
    this.sentAt.push(performance.now());
  }

  record(event: EventDraft): void {
    this.lines.push(JSON.stringify({ ...event, at: Date.now() }));
    void this.uplink.request();
  }

  close(): void {
    clearInterval(this.heartbeat);
    this.connection.close();
  }

  private async send(): Promise<void> {
    const { runId, acknowledged, connection } = this;
    if (!runId || acknowledged === this.lines.length || !connection.isOnline) return;
    const lines = this.lines.slice(acknowledged).join("\n");
    const [receipt] = await connection.call("append", [{ runId, firstSeq: acknowledged + 1, lines }]);
    if (!receipt) throw new Error("The server could not store some events.");
    this.acknowledged = receipt.lastSeq;
    void this.uplink.request();
  }
}
