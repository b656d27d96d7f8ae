import type { ToolCallUpdate } from "@agentclientprotocol/sdk/unstable";
import type { ToolCall } from "../../protocol";
import type { Retry } from "../retry";

/** What one agent says in its own way, because ACP leaves it open. */
export interface Dialect {
  /** Corrects or completes the standard reading of a tool call. */
  refine?(call: ToolCall, source: ToolCallUpdate): ToolCall;
  /** Recognises a thought that really reports a failed model request. */
  retry?(thought: string): Retry | undefined;
}
