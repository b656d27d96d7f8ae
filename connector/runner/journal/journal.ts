import { EventEmitter } from "node:events";
import { appendFileSync, closeSync, fdatasync, ftruncateSync, openSync } from "node:fs";
import { promisify } from "node:util";
import * as z from "zod";
import { JobOpening, MAX_EVENT_BYTES, Preset, type RunEvent, ServerLevels } from "../../protocol";
import { countLines, readBytes, scanLines } from "./lines";

const RETRY_WRITE_MS = 1000;

export const StartRecord = z.object({
  version: z.literal(1),
  id: z.uuid(),
  at: z.number(),
  agent: z.string(),
  /** The pairing whose workspace is owed this journal, if any. */
  deviceId: z.uuid().optional(),
  /** What its policy came from, besides the device's rules, so that a draft can be rehearsed on it. */
  basis: z
    .object({
      byOwner: z.boolean(),
      levels: ServerLevels.optional(),
      preset: Preset.optional(),
      hasOwnPreset: z.boolean().optional(),
    })
    .optional(),
  /** Only for a run that was started on this device. */
  job: z
    .object({
      ...JobOpening.pick({ kind: true, parentId: true, threadId: true, scripted: true, resumes: true }).shape,
      client: z.string(),
      prompt: z.string(),
      cwd: z.string(),
      createdAt: z.number(),
      pid: z.int(),
    })
    .optional(),
});
export type StartRecord = z.infer<typeof StartRecord>;

/** Just past the event numbered `seq`. */
export interface Position {
  seq: number;
  offset: number;
}

/** One run's log: a start record, then one event per line, so that a line's index is its event's number. */
export class Journal extends EventEmitter<{ written: []; trouble: [unknown] }> {
  private readonly fd: number;
  private pending: string[] = [];
  private isFlushDue = false;
  /** How far the file reaches. */
  written: Position;
  /** Whether an `end` has been appended. */
  ended = false;

  /** Opens a file that has its start record, and drops a last line that a crash cut short. */
  constructor(
    path: string,
    readonly start: StartRecord,
  ) {
    super();
    this.fd = openSync(path, "a+");
    const { lines, end } = scanLines(this.fd);
    ftruncateSync(this.fd, end);
    this.written = { seq: lines - 1, offset: end };
  }

  get isFinished(): boolean {
    return this.ended && this.pending.length === 0;
  }

  /** Events of one tick share a write. Returns the event's size. */
  append(event: RunEvent): number {
    const line = `${JSON.stringify(event)}\n`;
    this.pending.push(line);
    this.ended ||= event.type === "end";
    if (!this.isFlushDue) {
      this.isFlushDue = true;
      setImmediate(() => {
        this.flush();
      });
    }
    return line.length;
  }

  async sync(): Promise<void> {
    this.flush();
    await promisify(fdatasync)(this.fd);
  }

  positionAfter(seq: number): Position {
    const { lines, end } = scanLines(this.fd, seq + 1);
    return { seq: lines - 1, offset: end };
  }

  /** Whole lines from `from` on: at most `maxBytes` of them, but at least one. */
  read(from: Position, maxBytes: number): { lines: string; next: Position } {
    const available = this.written.offset - from.offset;
    let bytes = readBytes(this.fd, from.offset, Math.min(available, maxBytes));
    let whole = countLines(bytes);
    for (let reach = MAX_EVENT_BYTES; whole.lines === 0 && bytes.length < available; reach *= 2) {
      bytes = readBytes(this.fd, from.offset, Math.min(available, reach));
      whole = countLines(bytes, 1);
      if (reach >= available) break;
    }
    const next = { seq: from.seq + whole.lines, offset: from.offset + whole.end };
    return { lines: bytes.toString("utf8", 0, whole.end), next };
  }

  close(): void {
    this.flush();
    this.pending = [];
    closeSync(this.fd);
  }

  private flush(): void {
    this.isFlushDue = false;
    if (this.pending.length === 0) return;
    const bytes = Buffer.from(this.pending.join(""));
    try {
      appendFileSync(this.fd, bytes);
    } catch (error) {
      // Most likely a full disk. Keep the events, and the file free of half a line, until there is room.
      ftruncateSync(this.fd, this.written.offset);
      this.isFlushDue = true;
      setTimeout(() => {
        this.flush();
      }, RETRY_WRITE_MS).unref();
      this.emit("trouble", error);
      return;
    }
    this.written = { seq: this.written.seq + this.pending.length, offset: this.written.offset + bytes.length };
    this.pending = [];
    this.emit("written");
  }
}
