export type JobStatus = "queued" | "running" | "completed" | "failed" | "timed_out" | "cancelled";

export interface JobFailure {
  /** Such as `auth`, `quota`, `agent_missing`, `stalled` or `interrupted`. */
  reason: string;
  message: string;
  remedy: string;
}

export interface Job {
  id: string;
  status: JobStatus;
  /** The type of agent that was asked. */
  client: string;
  /** The configured agent that was asked, else the type. */
  agent: string;
  /** The workflow, round or job that started it. */
  parentId: string | null;
  prompt: string;
  cwd: string;
  /** The answer. `listJobs` leaves it empty until the job has ended. */
  stdout: string;
  stderr: string;
  /** Null until the job has ended. Then the program's own where that means something, else 0, 1, 124, 127 or 130. */
  exitCode: number | null;
  failure: JobFailure | null;
  /** ISO 8601 times. */
  createdAt: string;
  startedAt: string | null;
  endedAt: string | null;
  durationMs: number | null;
}

export interface JobDetails extends Job {
  /** Null where the agent reports nothing. */
  usage: { inputTokens: number | null; outputTokens: number | null; costUsd: number | null };
  /** What it changed in a git repository, relative to `cwd`. The first 3,000 at most. */
  changedFiles: string[];
  /** Each time that a fallback took over, and why. */
  handovers: { from: string; to: string; failure: JobFailure }[];
}

export interface JobOptions {
  /** Where the agent works. The current folder by default. */
  cwd?: string;
  /** Counted from the job's start, not while it is queued. */
  timeoutMs?: number;
  /** Agents or types that take over, in this order. */
  fallback?: string[];
  /** Passed on to the client intact. */
  args?: string[];
  /** The program and its arguments, for the types `command` and `acp`. */
  command?: string[];
  /** The workspace in whose history the job appears. By default, the first that the device was paired with. */
  workspace?: string;
  /** What the agent may do unasked. By default, the device's preset for its owner, or else `auto`. */
  policy?: "read-only" | "ask" | "edits" | "auto";
  /** Keeps the job off every server. */
  local?: boolean;
}
