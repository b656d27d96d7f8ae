import type { Usage } from "../../protocol";
import { agentFailure, type AgentFailureReason, reasonForStatus } from "../failure";
import { Prose } from "../prose";
import { reportRetry } from "../retry";
import type { Turn } from "../session";
import type { Message, MessageOf } from "./messages";
import type { Place } from "./tool-call";
import { ToolCalls } from "./tools";

/** Claude Code's names for errors, which it also gives where there was no request, as when nobody is signed in. */
const REASONS: Record<string, AgentFailureReason> = {
  authentication_failed: "auth",
  billing_error: "quota",
  rate_limit: "quota",
};

/** Turns what Claude Code writes during one turn into events. */
export class ClaudeTurn {
  readonly tools: ToolCalls;
  private readonly prose: Prose;
  private readonly streamed = new Set<string>();
  private lastError = "";

  constructor(
    private readonly turn: Turn,
    place: Place,
  ) {
    this.tools = new ToolCalls(turn, place);
    this.prose = new Prose(turn);
  }

  /** Throws when the turn has failed. */
  receive(message: Message): void {
    switch (message.type) {
      case "stream_event":
        return this.stream(message);
      case "assistant":
        return this.assistant(message);
      case "user":
        return message.message.content.forEach((it) => this.tools.finish(it.tool_use_id, !it.is_error, it.content));
      case "system":
        return this.retry(message);
      case "result":
        return this.result(message);
      default:
        return;
    }
  }

  private stream({ event, parent_tool_use_id }: MessageOf<"stream_event">): void {
    if (parent_tool_use_id) return;
    if (event.type === "message_start") this.streamed.add(event.message.id);
    else if (event.type === "content_block_start") this.prose.endBlock();
    else if (event.delta.type === "text_delta") this.prose.write("text", event.delta.text);
    else this.prose.write("thought", event.delta.thinking);
  }

  private assistant({ message, error, parent_tool_use_id }: MessageOf<"assistant">): void {
    if (!parent_tool_use_id) this.lastError = error ?? "";
    // After a broken stream Claude Code asks again without streaming. An error's text comes again in the result.
    const unsaid = !parent_tool_use_id && !error && !this.streamed.has(message.id);
    for (const block of message.content) {
      if (block.type === "tool_use") this.tools.announce(block);
      else if (unsaid) {
        this.prose.endBlock();
        if (block.type === "text") this.prose.write("text", block.text);
        else this.prose.write("thought", block.thinking);
      }
    }
  }

  private retry({ attempt, error, error_status: status }: MessageOf<"system">): void {
    const text = status
      ? `The model's provider answered ${status} (${error}).`
      : "The model's provider did not answer.";
    reportRetry(this.turn, { text, attempt, reason: reasonForStatus(status) });
  }

  private result(result: MessageOf<"result">): void {
    const usage = usageOf(result);
    if (usage) this.turn.emit({ type: "usage", ...usage });
    if (!result.is_error) return;
    const message = result.result || result.errors.join("\n") || "Claude Code reported an error.";
    throw agentFailure(REASONS[this.lastError] ?? reasonForStatus(result.api_error_status), message);
  }
}

/** `total_cost_usd` is of no use here: it adds up the whole conversation, across resumes too. */
function usageOf({ model_usage_since_last_result: byModel, usage }: MessageOf<"result">): Usage | undefined {
  if (byModel) {
    const total = { inputTokens: 0, outputTokens: 0, costUsd: 0 };
    for (const used of Object.values(byModel)) {
      total.inputTokens += used.inputTokens + used.cacheReadInputTokens + used.cacheCreationInputTokens;
      total.outputTokens += used.outputTokens;
      total.costUsd += used.costUSD;
    }
    return total;
  }
  // Older releases have only this, which leaves out sub-agents and the cost.
  return usage;
}
