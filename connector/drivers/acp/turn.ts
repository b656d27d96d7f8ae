import { isDeepStrictEqual } from "node:util";
import type * as acp from "@agentclientprotocol/sdk/unstable";
import type { ToolCall } from "../../protocol";
import { Prose } from "../prose";
import { reportRetry } from "../retry";
import type { Turn } from "../session";
import type { Dialect } from "./dialect";
import { outputOf, toToolCall } from "./tool-call";

export const NO_CHOICE: acp.RequestPermissionResponse = { outcome: { outcome: "cancelled" } };

/** Turns what an ACP agent sends during one prompt into events and approvals. */
export class AcpTurn {
  private readonly prose: Prose;
  private readonly calls = new Map<string, { source: acp.ToolCallUpdate; call: ToolCall }>();
  private messageId: string | null | undefined;

  constructor(
    private readonly turn: Turn,
    private readonly dialect: Dialect,
    private readonly hasWorkspaceTools: boolean,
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
      default:
        return;
    }
  }

  async permission({ toolCall, options }: acp.RequestPermissionRequest): Promise<acp.RequestPermissionResponse> {
    const { decision } = await this.turn.permit(this.track(toolCall));
    // Never an "always" option: the next call must be asked about too.
    const option = options.find(({ kind }) => kind === (decision === "allow" ? "allow_once" : "reject_once"));
    if (!option || this.turn.signal.aborted) return NO_CHOICE;
    return { outcome: { outcome: "selected", optionId: option.optionId } };
  }

  private chunk(type: "text" | "thought", { content, messageId }: acp.ContentChunk): void {
    if (content.type !== "text") return;
    const retry = type === "thought" && this.dialect.retry?.(content.text);
    if (retry) return reportRetry(this.turn, retry);
    if (messageId !== this.messageId) this.prose.endBlock();
    this.messageId = messageId;
    this.prose.write(type, content.text);
  }

  private progress(update: acp.ToolCallUpdate): void {
    const { toolCallId: callId, status } = update;
    if (status !== "completed" && status !== "failed") return void this.track(update);

    // A last update's content is the result, and must not replace the diff that was approved.
    const known = this.calls.get(callId)?.source;
    if (!known) this.track({ ...update, content: update.content?.filter(({ type }) => type === "diff") });
    const output = outputOf({ ...known, ...update });
    this.turn.emit({ type: "tool_result", callId, ok: status === "completed", output });
    this.calls.delete(callId);
  }

  /** An update carries only the fields that changed. */
  private track(update: acp.ToolCallUpdate): ToolCall {
    const known = this.calls.get(update.toolCallId);
    const changes = Object.fromEntries(Object.entries(update).filter(([, value]) => value != null));
    const source = { toolCallId: update.toolCallId, ...known?.source, ...changes };
    const standard = toToolCall(source);
    const call = this.dialect.refine?.(standard, source) ?? standard;
    // Where we offered none, a server of that name is someone else's.
    if (call.kind === "workspace" && !this.hasWorkspaceTools) call.kind = "other";
    this.calls.set(call.id, { source, call });
    if (!known) this.prose.endBlock();
    if (!isDeepStrictEqual(call, known?.call)) this.turn.emit({ type: "tool_call", call });
    return call;
  }
}
