import { isUnanswered, type Preset, type RunEvent, rulingsIn, type ToolCall } from "@muster/connector/protocol";

export interface Decision {
  /** By the device's clock. */
  at: string;
  /** Null for a call of which the log has nothing else. */
  call: Omit<ToolCall, "edits"> | null;
  /** `none` for an approval that was still open when the run ended, or is now. */
  decision: "allow" | "deny" | "none";
  by: { type: "person"; name: string } | { type: "policy"; preset: Preset } | { type: "expiry" } | null;
  /** Why the policy decided as it did, or asked. */
  reason: string;
  note?: string;
}

/** A device's clock can say anything, also what no date can hold. */
function moment(at: number): string {
  return new Date(Math.abs(at) < 8e15 ? at : 0).toISOString();
}

/** The diff says what became of the edits. */
function brief({ edits, ...call }: ToolCall): Decision["call"] {
  return call;
}

/** Folds a run's events, in order, into what was allowed and denied, and by whom. */
export class Decisions {
  readonly all: Decision[] = [];
  private readonly calls = new Map<string, Decision["call"]>();
  private readonly open = new Map<string, Decision>();

  add(event: RunEvent): void {
    const at = moment(event.at);
    if (event.type === "tool_call") this.calls.set(event.call.id, brief(event.call));
    for (const { callId, action, preset, reason } of rulingsIn([event])) {
      const call = this.calls.get(callId) ?? null;
      this.all.push({ at, call, decision: action, by: { type: "policy", preset }, reason });
    }
    if (event.type === "approval") {
      const asked: Decision = { at, call: brief(event.call), decision: "none", by: null, reason: event.reason };
      this.open.set(event.id, asked);
      this.all.push(asked);
    }
    const asked = event.type === "answer" && !isUnanswered(event) && this.open.get(event.id);
    if (asked) {
      const by: Decision["by"] = event.by === undefined ? { type: "expiry" } : { type: "person", name: event.by };
      Object.assign(asked, { at, by, decision: event.decision, note: event.note });
    }
  }
}
