import { randomUUID } from "node:crypto";
import { type Answer, ANSWER_TIMEOUT_MS, type EventDraft } from "../protocol";
import { fitsInEvent, type Recorder } from "./recorder";

type Ask = Omit<EventDraft<"approval">, "id"> | Omit<EventDraft<"question">, "id">;

const ENDED: Answer = { decision: "deny", note: "The run ended before anyone answered." };

/** A run's open approvals and questions. The first answer counts, and silence denies. */
export class Asks {
  private readonly open = new Map<string, (answer: Answer) => void>();
  private closed = false;

  constructor(
    private readonly recorder: Recorder,
    private readonly onChange: () => void,
  ) {}

  get isWaiting(): boolean {
    return this.open.size > 0;
  }

  put(ask: Ask): Promise<Answer> {
    if (this.closed) return Promise.resolve(ENDED);
    if (!fitsInEvent(ask)) {
      return Promise.resolve({ decision: "deny", note: "This is too large for a person to review. Do it in parts." });
    }
    const id = randomUUID();
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        this.answer(id, { decision: "deny", note: "Nobody answered within 24 hours." });
      }, ANSWER_TIMEOUT_MS);
      this.open.set(id, (answer) => {
        clearTimeout(timer);
        resolve(answer);
      });
      this.recorder.record({ ...ask, id });
      this.onChange();
    });
  }

  answer(id: string, answer: Answer): void {
    const settle = this.open.get(id);
    if (!settle) return;
    this.open.delete(id);
    this.recorder.record({ type: "answer", id, ...answer });
    settle(answer);
    this.onChange();
  }

  close(): void {
    this.closed = true;
    for (const id of this.open.keys()) this.answer(id, ENDED);
  }
}
