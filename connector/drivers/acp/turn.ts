import { isDeepStrictEqual } from "node:util";
import type * as acp from "@agentclientprotocol/sdk/unstable";
import type { Answer, ToolCall, Usage } from "../../protocol";
import { DENIED, noteOnDenial } from "../conversation";
import { agentFailure } from "../failure";
import { Prose } from "../prose";
import { reportRetry } from "../retry";
import type { Launch, Turn } from "../session";
import { siteOf } from "../tool-readers";
import { addUsage } from "../usage";
import type { Dialect, Steering } from "./dialect";
import type { Report } from "./report";
import { merge, outputOf, toToolCall } from "./tool-call";

export const NO_CHOICE: acp.RequestPermissionResponse = { outcome: { outcome: "cancelled" } };

interface TrackedCall {
  source: acp.ToolCallUpdate;
  call: ToolCall;
  answer?: Promise<Answer>;
}

/** Turns what an ACP agent sends during one prompt into events and approvals. */
export class AcpTurn {
  private readonly prose: Prose;
  private readonly calls = new Map<string, TrackedCall>();
  /** The sum of the dialect's reports. */
  usage?: Usage;
  private steering?: Steering;
  private messageId: string | null | undefined;

  constructor(
    private readonly turn: Turn,
    private readonly dialect: Dialect,
    private readonly launch: Launch,
    private readonly steer: (steering: Steering, text: string) => Promise<unknown>,
  ) {
    this.prose = new Prose(turn);
  }

  /** Throws when the turn cannot succeed any more. */
  update(update: acp.SessionUpdate): void {
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        return this.chunk("text", update);
      case "agent_thought_chunk":
        return this.chunk("thought", update);
      case "tool_call":
      case "tool_call_update":
        return this.progress(update);
      case "plan":
        return this.turn.emit({
          type: "plan",
          entries: update.entries.map(({ content, status }) => ({ text: content, status })),
        });
      case "session_info_update":
        this.steering = this.dialect.steering?.(update) ?? this.steering;
        return;
      default:
        return;
    }
  }

  /** Throws when the turn cannot succeed any more. */
  report(report: Report): void {
    if (report.type === "retry") reportRetry(this.turn, report);
    if (report.type === "failure") throw agentFailure(report.reason, report.text);
    if (report.type === "usage") this.usage = addUsage(this.usage, report);
  }

  async permission({ toolCall, options }: acp.RequestPermissionRequest): Promise<acp.RequestPermissionResponse> {
    const { decision, note } = await this.decide(toolCall);
    const call = this.calls.get(toolCall.toolCallId)?.call;
    if (decision === "deny" && note && call && !this.turn.signal.aborted) {
      const text = noteOnDenial(call, note);
      if (this.dialect.quotesUnknownOptions) return { outcome: { outcome: "selected", optionId: text } };
      // Before the answer, so that the model's very next request has it.
      if (this.steering) await this.steer(this.steering, text).catch(() => undefined);
    }
    // Never an "always" option: the next call must be asked about too.
    const option = options.find(({ kind }) => kind === (decision === "allow" ? "allow_once" : "reject_once"));
    if (!option || this.turn.signal.aborted) return NO_CHOICE;
    return { outcome: { outcome: "selected", optionId: option.optionId }, ...(note && { _meta: { note } }) };
  }

  private decide(toolCall: acp.ToolCallUpdate): Promise<Answer> {
    const earlier = this.calls.get(toolCall.toolCallId)?.answer;
    if (earlier && this.dialect.asksTwice) return earlier;
    const tracked = this.track(toolCall);
    const isForbidden = this.dialect.forbids?.(tracked.source);
    tracked.answer = isForbidden ? Promise.resolve(DENIED) : this.turn.permit(tracked.call);
    return tracked.answer;
  }

  private chunk(type: "text" | "thought", { content, messageId }: acp.ContentChunk): void {
    if (content.type !== "text") return;
    const report = this.dialect.disguised?.(type, content.text);
    if (report) return this.report(report);
    if (messageId !== this.messageId) this.prose.endBlock();
    this.messageId = messageId;
    this.prose.write(type, content.text);
  }

  private progress(update: acp.ToolCallUpdate): void {
    const { toolCallId: callId, status } = update;
    const tracked = this.calls.get(callId);
    // Later updates carry the output, and must not replace what was approved.
    if (status !== "completed" && status !== "failed") {
      if (tracked?.answer) tracked.source = merge(tracked.source, update);
      else this.track(update);
      return;
    }

    const known = tracked?.source;
    if (!known) this.track({ ...update, content: update.content?.filter(({ type }) => type === "diff") });
    const output = outputOf({ ...known, ...update });
    this.turn.emit({ type: "tool_result", callId, ok: status === "completed", output });
    this.calls.delete(callId);
  }

  private track(update: acp.ToolCallUpdate): TrackedCall {
    const known = this.calls.get(update.toolCallId);
    const source = merge(known?.source, update);
    const standard = toToolCall(source);
    const call = this.dialect.refine?.(standard, source, siteOf(this.launch)) ?? standard;
    // Where we offered none, a server of that name is someone else's.
    if (call.kind === "workspace" && !this.launch.workspaceTools) call.kind = "other";
    const tracked = { source, call };
    this.calls.set(call.id, tracked);
    if (!known) this.prose.endBlock();
    if (!isDeepStrictEqual(call, known?.call)) this.turn.emit({ type: "tool_call", call });
    return tracked;
  }
}
