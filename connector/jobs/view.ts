import type { FinalStatus, RunEventOf } from "../protocol";
import type { JobSpec } from "../runner/jobs/spec";
import type { Outline } from "../runner/journal/files";
import { INTERRUPTED } from "../runner/journal/store";
import type { Job } from "./job";

/** 124 and 130 are what `timeout` and Ctrl-C give. */
const EXIT_CODES: Record<FinalStatus, number> = { completed: 0, failed: 1, timed_out: 124, cancelled: 130 };

const NOT_FOUND = 127;

const UNENDED = { stdout: "", stderr: "", exitCode: null, failure: null, endedAt: null, durationMs: null };

function iso(time: number): string {
  return new Date(time).toISOString();
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

function exitCodeOf({ status, failure, exitCode }: RunEventOf<"end">): number {
  if (status === "failed" && exitCode) return exitCode;
  return failure?.reason === "agent_missing" ? NOT_FOUND : EXIT_CODES[status];
}

function ending(end: RunEventOf<"end">): Pick<Job, "status" | keyof typeof UNENDED> {
  const { status, failure, output, stderr, at, durationMs } = end;
  return {
    status,
    stdout: output,
    stderr: stderr?.length ? stderr : (failure?.message ?? ""),
    exitCode: exitCodeOf(end),
    failure: failure ?? null,
    endedAt: iso(at),
    durationMs: durationMs ?? null,
  };
}

export function queuedJob({ id, client, agent = client, parentId, prompt, cwd, createdAt }: JobSpec): Job {
  const request = { client, agent, parentId: parentId ?? null, prompt, cwd };
  return { id, status: "queued", ...request, createdAt: iso(createdAt), startedAt: null, ...UNENDED };
}

/** Undefined for a run that is no job of this device. */
export function startedJob({ start, end }: Outline): Job | undefined {
  if (!start.job) return undefined;
  const { id, agent, at } = start;
  const { client, parentId = null, prompt, cwd, createdAt, pid } = start.job;
  const job: Job = {
    id,
    status: "running",
    client,
    agent,
    parentId,
    prompt,
    cwd,
    createdAt: iso(createdAt),
    startedAt: iso(at),
    ...UNENDED,
  };
  // What the next daemon will write, said now so that no job looks as if it ran for ever.
  const final = end ?? (isAlive(pid) ? undefined : { type: "end" as const, at, output: "", ...INTERRUPTED });
  return final ? { ...job, ...ending(final) } : job;
}
