import * as z from "zod";
import { Rules } from "./policy";

export const REHEARSAL_MS = 7 * 24 * 3_600_000;
export const MAX_REHEARSAL_CHANGES = 100;

/** The two levels of the policy that the server keeps. */
export const ServerLevels = z.object({ agent: Rules.optional(), workspace: Rules.optional() });
export type ServerLevels = z.infer<typeof ServerLevels>;

export const RehearsalOrder = z.object({
  /** Only these are replayed. */
  runIds: z.array(z.uuid()),
  /** The levels as they are: the workspace's, and each agent's by its name on the device. */
  workspace: Rules.optional(),
  agents: z.array(z.object({ localName: z.string(), rules: Rules.optional() })),
  /** What takes the place of a level. */
  draft: ServerLevels,
});
export type RehearsalOrder = z.infer<typeof RehearsalOrder>;

const Action = z.enum(["allow", "ask", "deny"]);
const Count = z.int().nonnegative();
const Tally = z.record(Action, Count);

/** What a draft would have decided on past tool calls, beside what the present policy would. */
export const Rehearsal = z.object({
  runs: Count,
  now: Tally,
  draft: Tally,
  /** How many calls it decides otherwise. */
  changed: Count,
  /** The latest of those. Equal ones are listed once, with their latest run. */
  changes: z
    .array(z.object({ runId: z.uuid(), call: z.string(), from: Action, to: Action, reason: z.string(), times: Count }))
    .max(MAX_REHEARSAL_CHANGES),
  /** False if time ran out before the oldest runs. */
  complete: z.boolean(),
});
export type Rehearsal = z.infer<typeof Rehearsal>;

export function emptyRehearsal(): Rehearsal {
  const none = { allow: 0, ask: 0, deny: 0 };
  return { runs: 0, now: { ...none }, draft: { ...none }, changed: 0, changes: [], complete: true };
}
