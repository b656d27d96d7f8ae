import type { ClientCapabilities, SessionInfoUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk/unstable";
import type * as z from "zod";
import type { ToolCall } from "../../protocol";
import type { Site } from "../tool-readers";
import type { Report } from "./report";

export interface Steering {
  method: `_${string}`;
  params: object;
}

/** What one agent says in its own way, because ACP leaves it open. */
export interface Dialect {
  capabilities?: ClientCapabilities;
  /** The agent's own notification, and how to read it. */
  reports?: { method: `_${string}`; schema: z.ZodType<Report> };
  /** The agent asks only through the connector's plugin, and must not run without it. */
  needsPlugin?: true;
  /** A call can be asked about again, and then gets the same answer. */
  asksTwice?: true;
  /** An option that it did not offer fails the call, and is quoted to the model: the only way in for a denial's note. */
  quotesUnknownOptions?: true;
  /** Reads off an update the request that adds a prompt to the running turn, as a denial's note needs. */
  steering?(update: SessionInfoUpdate): Steering | undefined;
  /** Matches the error by which it says that it has no login, where it does not use ACP's code for that. */
  signedOut?: RegExp;
  /** Corrects or completes the standard reading of a tool call. */
  refine?(call: ToolCall, source: ToolCallUpdate, site: Site): ToolCall;
  /** Recognises a call that is refused outright, because what follows it would go unasked. */
  forbids?(source: ToolCallUpdate): boolean;
  /** Recognises a chunk of prose that really reports a failed model request. */
  disguised?(channel: "text" | "thought", text: string): Report | undefined;
}
