import * as z from "zod";
import { AgentName, line } from "./names";

export const MAX_TASK_CHARS = 20_000;
export const AutopilotTask = z
  .string()
  .overwrite((text) => text.replaceAll("\r\n", "\n").trim())
  .min(1, "must not be empty")
  .max(MAX_TASK_CHARS, { error: () => `must be at most ${MAX_TASK_CHARS.toLocaleString("en")} characters` });

export const Pause = z.object({
  /** New for each pause, so that its owner is told once. */
  id: z.uuid(),
  /** All but `person` and `cap` are news to the owner. `held`: a round waits for a person to accept or drop it. */
  cause: z.enum(["person", "cap", "held", "failed", "push_refused", "quota", "offline", "config", "token", "no_cli"]),
  /** What happened and what to do, as plain text. */
  reason: z.string().max(4000),
  /** The run of the round that led to it. */
  runId: z.uuid().optional(),
  /** When it resumes by itself, in milliseconds since 1970 by the device's clock. */
  resumesAt: z.number().optional(),
});
export type Pause = z.infer<typeof Pause>;

/** Part of `DeviceProfile`, which the device announces again whenever one of these changes. */
export const AutopilotStatus = z.object({
  id: z.uuid(),
  name: line(200),
  task: z.string().max(MAX_TASK_CHARS),
  /** `host/owner/name`; null for a remote that is a folder. */
  remote: line(1000).nullable(),
  branch: line(255),
  /** The enabled CLIs, in the order in which they are tried. */
  clis: z.array(AgentName).max(50),
  /** `waiting` is between two rounds of a loop. `stopped` has no loop, and `finished` ended its own. */
  state: z.enum(["running", "waiting", "paused", "stopped", "finished"]),
  pause: Pause.optional(),
  /** The latest that ended by itself, which a workspace may have missed while the device was offline. */
  lapsedPause: Pause.optional(),
  /** The round at work. */
  runId: z.uuid().optional(),
  nextRoundAt: z.number().optional(),
  /** The device's, in whose morning the digest is sent. */
  timeZone: line(100).optional(),
});
export type AutopilotStatus = z.infer<typeof AutopilotStatus>;

export const GATE_TITLES = {
  report: "No failure reported",
  pass_rate: "Enough tests pass",
  no_regression: "No worse than before",
  tested_tree: "What was tested is what is committed",
  changes: "Something changed",
  non_doc_changes: "More than docs changed",
  non_doc_files: "Enough files changed",
  non_doc_lines: "Enough lines changed",
  tests_kept: "No test deleted or skipped",
  test_command_kept: "The test command is unchanged",
  no_secrets: "No secrets in the diff",
} as const;
export type GateName = keyof typeof GATE_TITLES;

/** `hold` needs a person, who may turn it into `accepted`. */
export const Gate = z.object({
  name: z.enum(Object.keys(GATE_TITLES) as GateName[]),
  result: z.enum(["pass", "fail", "hold", "accepted"]),
  /** What was found. Empty for a pass. */
  detail: z.string(),
});
export type Gate = z.infer<typeof Gate>;

/** Percent. */
const PassRate = z.number().min(0).max(100);

/** Rounded down, so that one failure among thousands is never 100%. */
export function formatPassRate(percent: number): string {
  return `${Math.floor(percent * 10) / 10}%`;
}

export const RoundAttempt = z.object({
  cli: AgentName,
  /** The agent's run and that of the tests. Both are children of a round's run, and have the diff and the output. */
  runId: z.uuid().optional(),
  testRunId: z.uuid().optional(),
  /** `unable`: the CLI did not get as far as an audit. `rebased`: it passed, but the remote moved, so another follows. */
  result: z.enum(["passed", "rejected", "held", "unable", "rebased"]),
  /** What the agent says it did, or why it could not. */
  summary: z.string(),
  gates: z.array(Gate),
  /** As the connector measured it, and as the agent claimed. */
  passRate: PassRate.optional(),
  claimedPassRate: PassRate.optional(),
});
export type RoundAttempt = z.infer<typeof RoundAttempt>;

export const ROUND_STATUSES = ["pushed", "no_changes", "finished", "held", "failed", "interrupted"] as const;

/**
 * The `round` event of a run of kind `round`. A later one replaces the earlier one. A round that goes on after a crash,
 * a pause or a hold does so in a new run with the same `number`, whose record includes all of the earlier one's.
 * The run also has a `diff` event for what was pushed or is held.
 */
export const RoundRecord = z.object({
  autopilotId: z.uuid(),
  number: z.int32().positive(),
  /** Absent until the round is over, and so for good in a run that a crash ended. `finished` may have a commit too. */
  status: z.enum(ROUND_STATUSES).optional(),
  message: z.string(),
  attempts: z.array(RoundAttempt),
  passRateBefore: PassRate.optional(),
  passRate: PassRate.optional(),
  /** Only once it is on the remote. */
  commit: z.object({ hash: z.string(), branch: z.string(), subject: z.string() }).optional(),
  /** Of all attempts together. The round's run has no `usage` event, since its children have. */
  tokens: z.int().nonnegative(),
  costUsd: z.number().nonnegative().optional(),
});
export type RoundRecord = z.infer<typeof RoundRecord>;

const AutopilotRef = z.object({ id: z.uuid() });

/**
 * Part of `SERVER_CALLS`: for the device's owner alone, and for the audit log. Each answers at once. A refusal's message
 * is for the person, and its code is `not_found`, `conflict` or `config`.
 */
export const AUTOPILOT_CALLS = {
  /** Counts from the next round on. */
  setAutopilotTask: { input: AutopilotRef.extend({ task: AutopilotTask }), output: AutopilotStatus },
  /** One round, now. It starts no loop. Refused while paused, and changes nothing while a round is at work. */
  runAutopilotNow: { input: AutopilotRef, output: AutopilotStatus },
  /** Also stops the round at work. */
  pauseAutopilot: { input: AutopilotRef, output: AutopilotStatus },
  /** `accept` is the id of a `held` pause, whose round is then checked again and pushed. Without it, that is dropped. */
  resumeAutopilot: { input: AutopilotRef.extend({ accept: z.uuid().optional() }), output: AutopilotStatus },
} as const;
