import * as z from "zod";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** How a script wants its run carried out. Names and numbers only, so that a workspace may send them. */
export const RunOptions = z.object({
  /** Counted from the run's start, not while it is queued. */
  timeoutMs: z.number().positive("must be above 0").max(LONGEST_TIMER_MS, "must be at most 24 days").optional(),
  /** The agents that take over, in this order. */
  fallback: z.array(z.string().max(100)).max(20).optional(),
  /** As for `invoke()`: the agent is told the safety rules, and works in its folder beside other such runs. */
  scripted: z.boolean().optional(),
  /** False lets it write agents' skills, hooks and configuration. For the device's owner alone. */
  safety: z.boolean().optional(),
  /** For a `think`: another model than the one that is set, for the device's owner alone. */
  model: z
    .string()
    .trim()
    .regex(/^\w[\w.:/@+[\]-]{0,199}$/, "must be a model's name")
    .optional(),
  /** For a `think`. An agent's program takes neither this nor `maxTokens`. */
  temperature: z.number().min(0).max(2).optional(),
  maxTokens: z.int().positive().optional(),
});
export type RunOptions = z.infer<typeof RunOptions>;
