import { addUsage } from "../drivers/usage";
import {
  clip,
  type EventDraft,
  MAX_EVENT_BYTES,
  MAX_OUTPUT_CHARS,
  MAX_RUN_BYTES,
  MAX_TOOL_OUTPUT_CHARS,
  type Outcome,
  type Ruling,
  type Usage,
} from "../protocol";
import type { Journal } from "./journal/journal";
import { Progress } from "./progress";
import type { Redactor } from "./redaction";

const TEXT_PIECE_CHARS = 64_000;
const CUT_MARK = "\n[… cut: the rest is over Muster's size limit]";

type Prose = "text" | "thought";

/** What is dropped once a run's log is full. The rest is needed to steer the run and to end it. */
const BULK = new Set<EventDraft["type"]>([
  "text",
  "thought",
  "tool_call",
  "tool_result",
  "plan",
  "progress",
  "notice",
  "agentplane",
]);

const CARRIES_RULINGS = new Set<EventDraft["type"]>(["tool_result", "notice", "end"]);
/** So many fit in the room that `fitsInEvent` leaves. */
const MAX_RULINGS = 40;

export function fitsInEvent(value: unknown): boolean {
  return Buffer.byteLength(JSON.stringify(value)) < MAX_EVENT_BYTES - 10_000;
}

function withinLimits(event: EventDraft): EventDraft {
  if (event.type === "tool_result") return { ...event, output: clip(event.output, MAX_TOOL_OUTPUT_CHARS, CUT_MARK) };
  if (fitsInEvent(event)) return event;
  if (event.type !== "tool_call") {
    return { type: "notice", level: "warning", text: `An oversized ${event.type} was left out.` };
  }
  const { id, kind, title } = event.call;
  return { ...event, call: { id, kind, title: clip(title, 1000), paths: [], input: CUT_MARK.trim() } };
}

/** The one way into a run's journal: redacts, caps and stamps each event, and gathers the run's answer. */
export class Recorder {
  readonly progress = new Progress();
  private readonly startedAt = performance.now();
  /** What the attempts before this one used, and that with this one's. */
  private spentBefore: Usage = {};
  private spent: Usage = {};
  private output = "";
  private size = 0;
  private rulings: Ruling[] = [];
  private streaming: Prose | undefined;

  constructor(
    private readonly journal: Journal,
    readonly redactor: Redactor,
  ) {}

  record(event: EventDraft): void {
    if (event.type === "text" || event.type === "thought") {
      if (this.streaming !== event.type) this.endProse();
      this.streaming = event.type;
      this.writeProse(event.type, this.redactor.push(event.text));
      return;
    }
    // These can fall between two halves of a word, and so of a secret.
    if (!["usage", "notice", "agentplane"].includes(event.type)) this.endProse();
    if (event.type === "handover") {
      this.output = "";
      this.spentBefore = this.spent;
    }
    if (event.type === "usage") {
      this.spent = addUsage(this.spentBefore, event);
      this.write({ type: "usage", ...this.spent });
    } else {
      this.write(withinLimits(this.redactor.scrub(event)));
    }
  }

  /** Goes into the journal with the next tool result, notice or end. */
  rule(ruling: Ruling): void {
    this.rulings.push(this.redactor.scrub(ruling));
  }

  end(outcome: Outcome): void {
    this.endProse();
    const { failure, ...rest } = this.redactor.scrub(outcome);
    this.write({
      type: "end",
      ...rest,
      output: clip(this.output, MAX_OUTPUT_CHARS, CUT_MARK),
      durationMs: Math.round(performance.now() - this.startedAt),
      failure: failure && { ...failure, message: clip(failure.message, 10_000) },
    });
  }

  private endProse(): void {
    if (this.streaming) this.writeProse(this.streaming, this.redactor.flush());
    this.streaming = undefined;
  }

  private writeProse(type: Prose, text: string): void {
    if (type === "text" && this.output.length <= MAX_OUTPUT_CHARS) this.output += text.slice(0, MAX_OUTPUT_CHARS + 1);
    for (let start = 0; start < text.length; start += TEXT_PIECE_CHARS) {
      this.write({ type, text: text.slice(start, start + TEXT_PIECE_CHARS) });
    }
  }

  private write(event: EventDraft): void {
    const wasFull = this.size > MAX_RUN_BYTES;
    if (this.journal.ended || (wasFull && BULK.has(event.type))) return;
    this.progress.note(event);
    const rulings = CARRIES_RULINGS.has(event.type) ? this.rulings.splice(0, MAX_RULINGS) : [];
    this.size += this.journal.append({ at: Date.now(), ...event, ...(rulings.length > 0 && { rulings }) });
    if (wasFull || this.size <= MAX_RUN_BYTES || event.type === "end") return;
    const text = `The run's log has reached ${MAX_RUN_BYTES / 1e6} MB. Further output is not recorded.`;
    this.journal.append({ type: "notice", at: Date.now(), level: "warning", text });
  }
}
