import * as z from "zod";
import { AgentPlaneNote } from "./agentplane";
import { GrantOffer, GrantScope } from "./approvals";
import { RoundRecord } from "./autopilot";
import { CheckResult, RunDiff } from "./changes";
import { Preset, Ruling } from "./policy";
import { FAILURE_REASONS, FINAL_STATUSES } from "./status";

export const ToolKind = z.enum([
  "read",
  "search",
  "edit",
  "execute",
  "fetch",
  /** One of the workspace tools that the connector itself serves. */
  "workspace",
  /** Touches nothing outside the conversation, such as updating the agent's to-do list. */
  "internal",
  "other",
]);
export type ToolKind = z.infer<typeof ToolKind>;

export const FileEdit = z.object({ path: z.string(), oldText: z.string().nullable(), newText: z.string() });
export type FileEdit = z.infer<typeof FileEdit>;

export const ToolCall = z.object({
  id: z.string(),
  kind: ToolKind,
  /** One line for people. Never an input to the policy. */
  title: z.string(),
  /** Every path that the call touches, absolute or relative to the run's root. Empty when unknown. */
  paths: z.array(z.string()),
  command: z.string().optional(),
  /** Where the command runs, if not in the run's own folder. */
  cwd: z.string().optional(),
  /** What a search sees: names alone, or else the text of the files that `globs` match, or of all that git does not ignore. */
  scope: z.object({ namesOnly: z.boolean().optional(), globs: z.array(z.string()).optional() }).optional(),
  edits: z.array(FileEdit).optional(),
  /** The call's arguments as JSON text, where `command` and `edits` do not already say it all. */
  input: z.string().optional(),
});
export type ToolCall = z.infer<typeof ToolCall>;

export const Question = z.object({
  text: z.string(),
  options: z.array(z.object({ label: z.string(), description: z.string().optional() })),
  multiple: z.boolean(),
});
export type Question = z.infer<typeof Question>;

export const Inquiry = z.object({
  /** Markdown that the questions are about, such as a plan to confirm. */
  body: z.string().optional(),
  questions: z.array(Question).min(1),
});
export type Inquiry = z.infer<typeof Inquiry>;

/** Settles an approval or a question. A question is `allow` with `replies`, or `deny` when left unanswered. */
export const Answer = z.object({
  decision: z.enum(["allow", "deny"]),
  /** Per question, the chosen labels and any free text. */
  replies: z.array(z.array(z.string())).optional(),
  note: z.string().optional(),
  /** The person's name; absent when time ran out. */
  by: z.string().optional(),
  /** Also allows the like of the call from now on, as the approval offered. */
  remember: GrantScope.optional(),
});
export type Answer = z.infer<typeof Answer>;

export const EXPIRED: Answer = { decision: "deny", note: "Nobody answered within 24 hours." };
export const UNANSWERED: Answer = { decision: "deny", note: "The run ended before anyone answered." };

export function isUnanswered({ by, note }: Answer): boolean {
  return by === undefined && note === UNANSWERED.note;
}

export const Failure = z.object({ reason: z.enum(FAILURE_REASONS), message: z.string(), remedy: z.string() });
export type Failure = z.infer<typeof Failure>;

export const Outcome = z.object({
  status: z.enum(FINAL_STATUSES),
  failure: Failure.optional(),
  /** These two come from an agent that is one process a turn. `stderr` is only the last 2,000 characters. */
  exitCode: z.int().optional(),
  stderr: z.string().optional(),
});
export type Outcome = z.infer<typeof Outcome>;

const TokenCount = z.int().nonnegative();
/** Totals for one run. A figure that the agent does not report is absent. */
export const Usage = z.object({
  inputTokens: TokenCount.optional(),
  outputTokens: TokenCount.optional(),
  // Bounded, so that no sum of costs overflows in the database.
  costUsd: z.number().nonnegative().max(Number.MAX_SAFE_INTEGER).optional(),
});
export type Usage = z.infer<typeof Usage>;

export const PlanEntry = z.object({ text: z.string(), status: z.enum(["pending", "in_progress", "completed"]) });
export type PlanEntry = z.infer<typeof PlanEntry>;

/** How far a batch of work has come. A later one with the same id replaces the earlier one. */
export const Progress = z.object({ id: z.string(), label: z.string(), done: z.int(), total: z.int() });
export type Progress = z.infer<typeof Progress>;

/** Milliseconds since 1970 by the device's clock: good for durations, never for order. */
const at = z.number();
/** What the policy has settled since the last event that said so. It rides along, so that a call costs no further event. */
const rulings = z.array(Ruling).optional();

export const RunEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("prompt"), at, text: z.string(), cwd: z.string(), preset: Preset.optional() }),
  z.object({ type: z.literal("text"), at, text: z.string() }),
  z.object({ type: z.literal("thought"), at, text: z.string() }),
  // A later `tool_call` with the same id replaces the earlier one.
  z.object({ type: z.literal("tool_call"), at, call: ToolCall }),
  z.object({ type: z.literal("tool_result"), at, callId: z.string(), ok: z.boolean(), output: z.string(), rulings }),
  z.object({ type: z.literal("plan"), at, entries: z.array(PlanEntry) }),
  z.object({ type: z.literal("progress"), at, ...Progress.shape }),
  z.object({
    type: z.literal("approval"),
    at,
    id: z.uuid(),
    call: ToolCall,
    cwd: z.string(),
    reason: z.string(),
    offer: GrantOffer.optional(),
  }),
  z.object({ type: z.literal("question"), at, id: z.uuid(), ...Inquiry.shape }),
  z.object({ type: z.literal("answer"), at, id: z.uuid(), ...Answer.shape }),
  z.object({ type: z.literal("round"), at, ...RoundRecord.shape }),
  z.object({ type: z.literal("diff"), at, ...RunDiff.shape }),
  z.object({ type: z.literal("check"), at, ...CheckResult.shape }),
  z.object({ type: z.literal("agentplane"), at, ...AgentPlaneNote.shape }),
  z.object({ type: z.literal("usage"), at, ...Usage.shape }),
  z.object({ type: z.literal("notice"), at, level: z.enum(["info", "warning"]), text: z.string(), rulings }),
  // Another agent takes over. What follows is its attempt.
  z.object({ type: z.literal("handover"), at, from: z.string(), to: z.string(), failure: Failure }),
  z.object({
    type: z.literal("end"),
    durationMs: z.number().nonnegative().optional(),
    at,
    output: z.string(),
    rulings,
    ...Outcome.shape,
  }),
]);
export type RunEvent = z.infer<typeof RunEvent>;
export type RunEventOf<Type extends RunEvent["type"]> = Extract<RunEvent, { type: Type }>;

export function rulingsIn(events: RunEvent[]): Ruling[] {
  return events.flatMap((event) => ("rulings" in event && event.rulings) || []);
}

type Unstamped<Event> = Event extends unknown ? Omit<Event, "at"> : never;
/** An event before the runner has stamped it. */
export type EventDraft<Type extends RunEvent["type"] = RunEvent["type"]> = Unstamped<RunEventOf<Type>>;
