import type { Usage } from "../../protocol";
import { agentFailure, type AgentFailureReason, reasonForStatus } from "../failure";
import { Prose } from "../prose";
import { reportRetry } from "../retry";
import type { Launch, Turn } from "../session";
import { addUsage } from "../usage";
import type { Notification, TurnError } from "./messages";
import type { Rpc } from "./rpc";
import { ToolCalls } from "./tools";

/** Turns what Codex tells during one turn into events. Its sub-agents are threads of their own. */
export class CodexTurn {
  readonly tools: ToolCalls;
  /** The turn of the conversation's own thread, once it has begun. */
  id?: string;
  private readonly prose: Prose;
  private readonly begun = new Set<string>();
  /** The turn of each thread. */
  private readonly latest = new Map<string, string>();
  private readonly spent = new Map<string, Usage>();
  private lastStreamed?: string;
  private retries = 0;

  constructor(
    private readonly turn: Turn,
    private readonly threadId: string,
    launch: Launch,
    rpc: Rpc,
  ) {
    this.tools = new ToolCalls(turn, launch, (threadId, text) => {
      const steering = { threadId, expectedTurnId: this.latest.get(threadId), input: [{ type: "text", text }] };
      return rpc.request("turn/steer", steering).catch(() => undefined);
    });
    this.prose = new Prose(turn);
  }

  /** Returns whether the turn is complete, and throws when it has failed. */
  receive({ method, params }: Notification): boolean {
    const own = params.threadId === this.threadId;
    switch (method) {
      case "item/agentMessage/delta":
        if (own) this.write("text", params.itemId, params.delta);
        break;
      case "item/reasoning/summaryTextDelta":
      case "item/reasoning/textDelta":
        if (own) this.write("thought", params.itemId, params.delta);
        break;
      case "item/reasoning/summaryPartAdded":
        if (own) this.prose.endBlock();
        break;
      case "item/started":
        if (params.item.type !== "agentMessage") this.tools.start(params.item);
        break;
      case "item/completed":
        if (params.item.type !== "agentMessage") this.tools.finish(params.item);
        else if (own && params.item.id !== this.lastStreamed) this.write("text", params.item.id, params.item.text);
        break;
      case "turn/plan/updated": {
        const entries = params.plan.map(({ step, status }) => ({
          text: step,
          status: status === "inProgress" ? ("in_progress" as const) : status,
        }));
        if (own) this.turn.emit({ type: "plan", entries });
        break;
      }
      case "thread/tokenUsage/updated": {
        // A figure can come twice, and after a resume an earlier turn's comes again.
        const { total, last } = params.tokenUsage;
        if (this.begun.has(params.turnId)) this.spent.set(`${params.threadId} ${total.totalTokens}`, last);
        this.retries = 0;
        break;
      }
      case "error":
        if (own && params.willRetry) reportRetry(this.turn, { ...read(params.error), attempt: ++this.retries });
        break;
      case "turn/started":
        this.begun.add(params.turn.id);
        this.latest.set(params.threadId, params.turn.id);
        if (own) this.id = params.turn.id;
        break;
      case "turn/completed":
        if (own) this.end(params.turn.status, params.turn.error);
        return own;
    }
    return false;
  }

  private write(type: "text" | "thought", itemId: string, text: string): void {
    if (itemId !== this.lastStreamed) this.prose.endBlock();
    this.lastStreamed = itemId;
    this.prose.write(type, text);
  }

  private end(status: string, error: TurnError | undefined): void {
    if (this.spent.size > 0) this.turn.emit({ type: "usage", ...[...this.spent.values()].reduce(addUsage, {}) });
    if (status === "completed") return;
    const { reason, text } = read(error ?? { message: `Codex ended the turn as ${status}.` });
    throw agentFailure(reason, text);
  }
}

function read({ message, additionalDetails, codexErrorInfo: info }: TurnError): {
  text: string;
  reason: AgentFailureReason;
} {
  const text = additionalDetails || message;
  if (typeof info === "object") return { text, reason: reasonForStatus(Object.values(info)[0]?.httpStatusCode) };
  if (info === "unauthorized") return { text, reason: "auth" };
  return { text, reason: info?.endsWith("LimitExceeded") ? "quota" : "agent_error" };
}
