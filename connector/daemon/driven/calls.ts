import * as z from "zod";
import { AgentName, Answer, Inquiry, Outcome, Progress, RUN_KINDS, ToolCall } from "../../protocol";
import { JobRequest } from "../../runner/jobs/spec";

/** Set for a script that the daemon started: the key of the run that it is to drive. */
export const DRIVING_VARIABLE = "MUSTER_DRIVES";

export const DrivenRequest = JobRequest.pick({
  id: true,
  prompt: true,
  cwd: true,
  deviceId: true,
  resumes: true,
}).extend({
  kind: z.enum(RUN_KINDS).exclude(["reply", "job", "think"]),
  /** Stands where an agent's name does in other runs. */
  name: AgentName,
});
export type DrivenRequest = z.infer<typeof DrivenRequest>;

/** `token` starts children, as an agent's does. Only `key` drives the run, so a token can be handed on. */
export const RunHandle = z.object({ id: z.uuid(), key: z.string(), token: z.string(), prompt: z.string() });
export type RunHandle = z.infer<typeof RunHandle>;

/** What a driver may record. Never an answer, which comes only from a person. */
export const DrivenEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("notice"), level: z.enum(["info", "warning"]), text: z.string() }),
  z.object({ type: z.literal("progress"), ...Progress.shape }),
]);
export type DrivenEvent = z.infer<typeof DrivenEvent>;

export const DrivenAsk = z.discriminatedUnion("type", [
  z.object({ type: z.literal("approval"), call: ToolCall, reason: z.string() }),
  z.object({ type: z.literal("question"), ...Inquiry.shape }),
]);
export type DrivenAsk = z.infer<typeof DrivenAsk>;

const Key = z.object({ key: z.string() });

/** How a process outside the daemon carries out a run. */
export const DRIVING_CALLS = {
  /** `token` is that of the parent run, if there is one. */
  openRun: { input: z.object({ run: DrivenRequest, token: z.string().optional() }), output: RunHandle },
  /** For a run that the daemon opened. */
  joinRun: { input: Key, output: RunHandle },
  /** Answers when the run is over, with how it was stopped if it was. Hanging up before that fails it as `interrupted`. */
  holdRun: { input: Key, output: Outcome.nullable() },
  recordInRun: { input: Key.extend({ event: DrivenEvent }), output: z.null() },
  askInRun: { input: Key.extend({ ask: DrivenAsk }), output: Answer },
  /** Answers when the end is on disk. `output` is recorded first. */
  endRun: { input: Key.extend({ outcome: Outcome, output: z.string() }), output: z.null() },
} as const;
