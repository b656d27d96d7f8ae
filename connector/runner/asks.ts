import { randomUUID } from "node:crypto";
import { type Answer, ANSWER_TIMEOUT_MS, type EventDraft, EXPIRED, UNANSWERED } from "../protocol";
import { fitsInEvent, type Recorder } from "./recorder";

type Ask = Omit<EventDraft<"approval">, "id"> | Omit<EventDraft<"question">, "id">;

const EXPIRY_CHECK_MS = 60_000;

/** A run's open approvals and questions. The first answer counts, and silence denies. */
export class Asks {
  private readonly open = new Map<string, { type: Ask["type"]; settle: (answer: Answer) => void }>();
  private closed = false;

  constructor(
    private readonly recorder: Recorder,
    private readonly onChange: () => void,
  ) {}

  get isWaiting(): boolean {
    return this.open.size > 0;
  }

  awaitsApproval(id: string): boolean {
    return this.open.get(id)?.type === "approval";
  }

  put(ask: Ask): Promise<Answer> {
    if (this.closed) return Promise.resolve(UNANSWERED);
    if (!fitsInEvent(ask)) {
      return Promise.resolve({ decision: "deny", note: "This is too large for a person to review. Do it in parts." });
    }
    const id = randomUUID();
    // Timers stand still while a laptop sleeps, so the clock decides.
    const deadline = Date.now() + ANSWER_TIMEOUT_MS;
    const isOverdue = (): boolean => Date.now() >= deadline;
    return new Promise((resolve) => {
      const timer = setInterval(() => {
        if (isOverdue()) this.answer(id, EXPIRED);
      }, EXPIRY_CHECK_MS);
      const settle = (given: Answer): void => {
        const answer = isOverdue() ? EXPIRED : given;
        clearInterval(timer);
        this.open.delete(id);
        this.recorder.record({ type: "answer", id, ...answer });
        resolve(answer);
        this.onChange();
      };
      this.open.set(id, { type: ask.type, settle });
      this.recorder.record({ ...ask, id });
      this.onChange();
    });
  }

  answer(id: string, answer: Answer): void {
    this.open.get(id)?.settle(answer);
  }

  close(): void {
    this.closed = true;
    for (const id of this.open.keys()) this.answer(id, UNANSWERED);
  }
}
