import type { JobDetails, JobFailure } from "../../jobs/job";
import type { ApiOutput } from "../client";

/** A schema of Zod 3.24 or later, or of any library that follows Standard Schema and can give JSON Schema. */
export interface TypedSchema<Output = unknown> {
  readonly "~standard": { readonly types?: { readonly output: Output } | undefined };
}

/** Draft 7, or 2020-12 where `$schema` says so. */
export type JsonSchema = (Record<string, unknown> | object) & { readonly "~standard"?: undefined };

export type Schema<Output = unknown> = TypedSchema<Output> | JsonSchema;

export interface InvokeOptions {
  /** An agent's name, or a type such as `codex`. Else the default agent, else the first configured or installed. */
  agent?: string;
  /** Where the agent works: the current folder by default. With `MUSTER_URL`, the name of a project on its device. */
  cwd?: string;
  /** The id of a workspace's thread, where the run is shown and its answer posted. */
  thread?: string;
  /** Counted from the run's start, not while it is queued. */
  timeoutMs?: number;
  /** The agents that take over, in this order, on a spent quota, a failed login or a stall. */
  fallback?: string[];
  /** A call with the key of an earlier one gets that run, and starts none. With other input, it is an error. */
  key?: string;
  /** False lifts the rules against writing agents' skills, hooks and configuration. For the device's owner alone. */
  safety?: boolean;
}

export interface ThinkRequest<Output = unknown> {
  prompt: string;
  /** The data that the prompt is about. Any JSON. */
  input?: unknown;
  schema?: Schema<Output>;
  model?: string;
  temperature?: number;
  maxTokens?: number;
  /** For each try, with its waits for a rate limit. Five minutes by default. */
  timeoutMs?: number;
  /** The agent that answers, with all its tools denied, in place of the device's model. */
  agent?: string;
}

/** Where a call goes among other runs. For the library's own use. */
export interface Placement {
  /** The run's id. If there is such a run, finished or not, the call gets that one and starts nothing. */
  id?: string;
  /** The token of the run that is to be its parent. Else that of the run which this process is part of, if any. */
  token?: string;
}

export type Invocation =
  { ok: true; runId: string; error?: undefined } | { ok: false; error: string; runId?: undefined };

export type RunUsage = JobDetails["usage"];

/** How a run ended. */
export interface RunEnding {
  status: "completed" | "failed" | "timed_out" | "cancelled";
  /** All that the agent said. */
  text: string;
  failure: JobFailure | null;
  usage: RunUsage;
  /** Relative to the run's folder. Empty outside a git repository. */
  changedFiles: string[];
}

/** Without `runId`, no run started. An answer that fails its schema is `completed`, but not `ok`. */
export type RunResult<Output = string> = RunEnding &
  (
    | { ok: true; runId: string; output: Output; error?: undefined }
    | { ok: false; runId?: string; output?: undefined; error: string }
  );

/** Each try is a run. `runId` is the last one's, and `usage` the sum. */
export type Thought<Output = unknown> = { usage: RunUsage } & (
  | { ok: true; runId: string; output: Output; error?: undefined }
  | { ok: false; runId?: string; output?: undefined; error: string }
);

/** Numbered from 1 by `seq`. The last has the type `end`. */
export type StreamEvent = ApiOutput<"runs.events">["items"][number];
