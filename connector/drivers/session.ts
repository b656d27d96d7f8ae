import type { Answer, EventDraft, Inquiry, Outcome, ToolCall } from "../protocol";

export interface Program {
  command: string;
  args: string[];
  env: Record<string, string>;
}

export interface Launch {
  /** The agent's program. Its `env` is the child's whole environment. */
  program: Program;
  cwd: string;
  /** A conversation to continue. A driver that cannot find it starts a new one. */
  resumeId?: string;
  /** A stdio MCP server with the workspace tools, to be offered under the name `muster`. */
  workspaceTools?: Program;
  /** Unique to this launch and inherited by all that it starts, so that `killTree(tag)` finds them. */
  tag: string;
}

export type DriverEvent = EventDraft<"text" | "thought" | "tool_call" | "tool_result" | "plan" | "usage" | "notice">;

export interface Turn {
  text: string;
  /** The text is one of the agent's own slash commands, from its owner. Any other is kept from being read as one. */
  isCommand?: boolean;
  signal: AbortSignal;
  emit(event: DriverEvent): void;
  /** Every tool call passes here first. May take hours; resolves to a denial when the turn is aborted. */
  permit(call: ToolCall): Promise<Answer>;
  /** Puts the agent's questions to the requester. Resolves to a denial when nobody answers. */
  ask(inquiry: Inquiry): Promise<Answer>;
}

export interface AgentSession {
  /** What `Launch.resumeId` takes to continue this conversation, once a turn has begun. */
  readonly id: string | undefined;
  /** Whether the agent remembers the conversation that `Launch.resumeId` named. */
  readonly resumed: boolean;
  readonly alive: boolean;
  /** Never rejects, emits nothing after it resolves, and resolves within two seconds of an abort. */
  prompt(turn: Turn): Promise<Outcome>;
  /** Resolves when the agent and every process that it started are gone. Safe to repeat. */
  close(): Promise<void>;
}

/** Resolves when the agent is ready for a prompt. Rejects with a `RunFailure`, or on abort, leaving no process. */
export type Driver = (launch: Launch, signal: AbortSignal) => Promise<AgentSession>;
