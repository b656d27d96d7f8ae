import {
  clip,
  type JobOpening,
  type JournalSlice,
  MAX_MESSAGE_CHARS,
  type Receipt,
  UPLINK_WINDOW_BYTES,
} from "../protocol";
import type { Journal, Position, StartRecord } from "../runner/journal/journal";
import { bridgeGap } from "../runner/journal/store";
import { SerialTask } from "./serial-task";

const MAX_SLICES = 500;
/** A new run and its end cost the server half a dozen queries. A backlog of thousands must hold up neither it nor the runs under way. */
const MAX_OPENINGS = 16;

interface UplinkHost {
  send(slices: JournalSlice[]): Promise<Receipt[]>;
  /** Says whether trying again makes sense. */
  onError(error: unknown): boolean;
  /** The server takes no more of this journal. */
  onClosed(journal: Journal): void;
}

interface Outbox {
  journal: Journal;
  acknowledged: Position;
}

function openingOf({ agent, at, job }: StartRecord): JobOpening | undefined {
  if (!job) return undefined;
  const { kind, parentId, threadId, scripted, resumes, client: type } = job;
  const prompt = clip(job.prompt, MAX_MESSAGE_CHARS);
  return { kind, parentId, threadId, scripted, resumes, agent, type, prompt, ageMs: Math.max(0, Date.now() - at) };
}

/**
 * Sends what lies past each journal's last acknowledged number: at once when idle, and otherwise together as soon as
 * the previous window is acknowledged. The server's receipt decides where to go on from, whatever this side believed.
 */
export class Uplink {
  private readonly outboxes = new Map<string, Outbox>();
  private readonly task = new SerialTask(
    () => this.sendWindow(),
    (error) => this.host.onError(error),
  );

  constructor(private readonly host: UplinkHost) {}

  has(runId: string): boolean {
    return this.outboxes.has(runId);
  }

  add(journal: Journal): void {
    this.outboxes.set(journal.start.id, { journal, acknowledged: journal.positionAfter(0) });
    journal.on("written", () => void this.flush());
    void this.flush();
  }

  flush(): Promise<void> {
    return this.task.request();
  }

  /** Gives up on every journal. */
  abandon(): void {
    for (const outbox of this.outboxes.values()) this.close(outbox);
  }

  private async sendWindow(): Promise<void> {
    let openings = 0;
    const behind = [...this.outboxes.values()]
      .filter(({ journal, acknowledged }) => acknowledged.seq < journal.written.seq)
      .filter(({ journal, acknowledged }) => acknowledged.seq > 0 || !journal.start.job || ++openings <= MAX_OPENINGS)
      .slice(0, MAX_SLICES);
    const sent = new Map<string, Position>();
    const slices: JournalSlice[] = [];
    let room = UPLINK_WINDOW_BYTES;
    for (const outbox of behind) {
      if (room <= 0) break;
      const { journal, acknowledged } = outbox;
      const { lines, next } = journal.read(acknowledged, Math.ceil(UPLINK_WINDOW_BYTES / behind.length));
      const opening = acknowledged.seq === 0 ? openingOf(journal.start) : undefined;
      room -= next.offset - acknowledged.offset + Buffer.byteLength(opening?.prompt ?? "");
      slices.push({ runId: journal.start.id, firstSeq: acknowledged.seq + 1, lines, opening });
      sent.set(journal.start.id, next);
      // To the back of the line, so that a flood in one run starves no other.
      this.outboxes.delete(journal.start.id);
      this.outboxes.set(journal.start.id, outbox);
    }
    if (slices.length === 0) return;
    const receipts = await this.host.send(slices);
    for (const receipt of receipts) this.take(receipt, sent.get(receipt.runId));
    if (receipts.length < slices.length) throw new Error("The server could not store some events.");
    void this.flush();
  }

  private take({ runId, lastSeq, closed }: Receipt, sent: Position | undefined): void {
    const outbox = this.outboxes.get(runId);
    if (!outbox) return;
    if (closed) {
      this.close(outbox);
      return;
    }
    const { journal } = outbox;
    outbox.acknowledged = lastSeq === sent?.seq ? sent : journal.positionAfter(lastSeq);
    if (journal.isFinished && lastSeq >= journal.written.seq) bridgeGap(journal, lastSeq);
  }

  private close({ journal }: Outbox): void {
    this.outboxes.delete(journal.start.id);
    this.host.onClosed(journal);
  }
}
