import type { MutationMode, RunEvent, RunEventOf, ToolCall } from "@muster/connector/protocol";
import { splitBlocks } from "../blocks";

export interface ProseItem {
  type: "text" | "thought";
  at: number;
  text: string;
}
export interface ToolItem {
  type: "tool";
  at: number;
  call: ToolCall;
  result?: RunEventOf<"tool_result">;
  /** A person refused it, so it never ran. */
  denied?: boolean;
}
export type ApprovalItem = RunEventOf<"approval"> & { answer?: RunEventOf<"answer"> };
export type QuestionItem = RunEventOf<"question"> & { answer?: RunEventOf<"answer"> };
/** The start of another agent's attempt. */
export type HandoverItem = RunEventOf<"handover"> & { prompt?: RunEventOf<"prompt"> };

/** One row of a run. An item that changes is replaced, so an unchanged one need not render again. */
export type LogItem =
  | ProseItem
  | ToolItem
  | ApprovalItem
  | QuestionItem
  | HandoverItem
  | RunEventOf<"plan" | "progress" | "notice" | "check">;

export interface AgentPlaneFacts {
  mode: MutationMode;
  /** The last one that the agent turned to. */
  task?: string;
  /** The titles of the first few calls that were blocked. */
  blocked: string[];
  blockedCount: number;
}

const LISTED_BLOCKS = 5;

export interface LogSnapshot {
  items: readonly LogItem[];
  /** How many items before `items` have been forgotten. */
  skipped: number;
  /** Where in `items` the approvals and questions with no answer are. */
  openAsks: readonly number[];
  /** The first attempt's. A later one comes with its handover. */
  prompt?: RunEventOf<"prompt">;
  usage?: RunEventOf<"usage">;
  agentplane?: AgentPlaneFacts;
  end?: RunEventOf<"end">;
  lastSeq: number;
}

/** Folds a run's events, in order, into what people read. The work per event does not grow with the run. */
export class RunLog {
  lastSeq = 0;
  readonly #items: LogItem[] = [];
  #skipped = 0;
  // These places count from the run's first item, forgotten or not.
  readonly #calls = new Map<string, number>();
  readonly #openAsks = new Map<string, number>();
  readonly #progress = new Map<string, number>();
  readonly #facts: Pick<LogSnapshot, "prompt" | "usage" | "agentplane" | "end"> = {};
  #plan: number | undefined;
  #handover: number | undefined;
  /** Text is split into blocks when it is read or interrupted, not for each token. */
  #unsplit: ProseItem | undefined;

  append(event: RunEvent): void {
    this.lastSeq += 1;
    if (event.type !== this.#unsplit?.type) this.#split();

    switch (event.type) {
      case "text":
      case "thought":
        this.#unsplit ??= { type: event.type, at: event.at, text: "" };
        this.#unsplit.text += event.text;
        break;
      case "tool_call":
        this.#call(event);
        break;
      case "tool_result":
        this.#amend(this.#calls.get(event.callId), (item) =>
          item.type === "tool" ? { ...item, result: event } : item,
        );
        break;
      case "approval":
      case "question":
        this.#openAsks.set(event.id, this.#put(event));
        break;
      case "answer":
        this.#answer(event);
        break;
      case "plan":
        this.#plan = this.#put(event, this.#plan);
        break;
      case "progress":
        this.#progress.set(event.id, this.#put(event, this.#progress.get(event.id)));
        break;
      case "notice":
      case "check":
        this.#items.push(event);
        break;
      case "handover":
        this.#handover = this.#put(event);
        this.#plan = undefined;
        this.#calls.clear();
        break;
      case "prompt":
        if (this.#handover === undefined) this.#facts.prompt = event;
        else this.#amend(this.#handover, (item) => ({ ...item, prompt: event }));
        break;
      case "diff":
      case "round":
        // Their cards are drawn from the run itself, also while the log is not loaded.
        break;
      case "agentplane": {
        const { task, blocked = [], blockedCount = 0 } = this.#facts.agentplane ?? {};
        const news = event.blocked === undefined ? [] : [event.blocked];
        this.#facts.agentplane = {
          mode: event.mode,
          task: event.task ?? task,
          blocked: [...blocked, ...news].slice(0, LISTED_BLOCKS),
          blockedCount: blockedCount + news.length,
        };
        break;
      }
      case "usage":
        this.#facts.usage = event;
        break;
      case "end":
        this.#facts.end = event;
        break;
    }
  }

  snapshot(): LogSnapshot {
    this.#split();
    const [skipped, items] = [this.#skipped, [...this.#items]];
    const openAsks = [...this.#openAsks.values()].map((place) => place - skipped);
    return { ...this.#facts, items, skipped, openAsks, lastSeq: this.lastSeq };
  }

  /** Forgets all items but the last `count`, stopping short of any that waits for an answer. */
  keepLast(count: number): void {
    this.#split();
    const first = Math.min(this.#skipped + this.#items.length - count, ...this.#openAsks.values());
    this.#skipped += this.#items.splice(0, first - this.#skipped).length;
    for (const [id, place] of this.#calls) {
      if (place >= this.#skipped) break;
      this.#calls.delete(id);
    }
  }

  /** Replaces the item at `place`, keeping its time, or else adds one. Returns its place. */
  #put(item: LogItem, place?: number): number {
    if (place === undefined || place < this.#skipped) return this.#skipped + this.#items.push(item) - 1;
    this.#amend(place, ({ at }) => ({ ...item, at }));
    return place;
  }

  #call({ call, at }: RunEventOf<"tool_call">): void {
    const known = this.#calls.get(call.id);
    if (known === undefined) this.#calls.set(call.id, this.#put({ type: "tool", at, call }));
    else this.#amend(known, (item) => ({ ...item, call }));
  }

  #answer(answer: RunEventOf<"answer">): void {
    this.#amend(this.#openAsks.get(answer.id), (ask) => {
      if (ask.type === "approval" && answer.decision === "deny") {
        this.#amend(this.#calls.get(ask.call.id), (item) => ({ ...item, denied: true }));
      }
      return { ...ask, answer };
    });
    this.#openAsks.delete(answer.id);
  }

  #amend(place: number | undefined, change: (item: LogItem) => LogItem): void {
    const index = (place ?? -1) - this.#skipped;
    const item = this.#items[index];
    if (item) this.#items[index] = change(item);
  }

  #split(): void {
    let prose = this.#unsplit;
    if (!prose) return;
    this.#unsplit = undefined;

    const last = this.#items.at(-1);
    if (last?.type === prose.type) {
      this.#items.pop();
      prose = { ...last, text: last.text + prose.text };
    }
    // A thought stays whole, since it is shown as one folded line.
    for (const text of prose.type === "text" ? splitBlocks(prose.text) : [prose.text]) {
      this.#items.push({ ...prose, text });
    }
  }
}
