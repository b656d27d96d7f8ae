import * as z from "zod";
import { JobOpening, MAX_JOB_PROMPT_CHARS, Preset, Rule } from "../../protocol";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A run that is asked for on the device itself. */
export const JobRequest = z.object({
  id: z.uuid(),
  kind: JobOpening.shape.kind,
  /** The type of agent that does it. */
  client: z.string(),
  /** The configured agent whose settings it uses, if any. */
  agent: z.string().optional(),
  command: z.array(z.string()).optional(),
  args: z.array(z.string()),
  fallback: z.array(z.string()).optional(),
  prompt: z
    .string()
    .max(MAX_JOB_PROMPT_CHARS, `must be at most ${MAX_JOB_PROMPT_CHARS.toLocaleString("en")} characters`),
  cwd: z.string(),
  env: z.record(z.string(), z.string()),
  timeoutMs: z.number().positive("must be above 0").max(LONGEST_TIMER_MS, "must be at most 24 days").optional(),
  deviceId: z.uuid().optional(),
  /** These three are as in `Policy`. Inside a run they can only tighten. */
  preset: Preset.optional(),
  safety: z.boolean().optional(),
  tools: z.boolean().optional(),
});
export type JobRequest = z.infer<typeof JobRequest>;

/** A request with what the daemon adds to it. A job that a run started has that run's requester, root and preset. */
export const JobSpec = JobRequest.extend({
  createdAt: z.number(),
  parentId: z.uuid().optional(),
  byOwner: z.boolean(),
  rules: z.array(Rule).optional(),
  root: z.string(),
});
export type JobSpec = z.infer<typeof JobSpec>;
