import * as z from "zod";
import { JobOpening, MAX_JOB_PROMPT_CHARS, Preset, Rule, RunOptions } from "../../protocol";

/** A run that is asked for on the device itself. */
export const JobRequest = z.object({
  ...RunOptions.shape,
  id: z.uuid(),
  kind: JobOpening.shape.kind,
  resumes: JobOpening.shape.resumes,
  /** The type of agent that does it. */
  client: z.string(),
  /** The configured agent whose settings it uses, if any. */
  agent: z.string().optional(),
  command: z.array(z.string()).optional(),
  args: z.array(z.string()),
  prompt: z
    .string()
    .max(MAX_JOB_PROMPT_CHARS, `must be at most ${MAX_JOB_PROMPT_CHARS.toLocaleString("en")} characters`),
  cwd: z.string(),
  env: z.record(z.string(), z.string()),
  deviceId: z.uuid().optional(),
  /** The thread of that workspace in which it is shown. */
  threadId: z.uuid().optional(),
  /** Someone at a terminal answers its approvals. */
  attended: z.boolean().optional(),
  /** These and `safety` are as in `Policy`. Inside a run they can only tighten. */
  preset: Preset.optional(),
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
  source: z.string().optional(),
});
export type JobSpec = z.infer<typeof JobSpec>;
