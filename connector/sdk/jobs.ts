import { cancelAndWait } from "../jobs/cancel";
import type { Job, JobDetails, JobOptions, JobStatus } from "../jobs/job";
import { JobRecords } from "../jobs/records";
import { submitJob } from "../jobs/submit";
import { Home } from "../state/home";

const DAY_MS = 24 * 3_600_000;

function records(): JobRecords {
  return new JobRecords(new Home());
}

/** Starts a job that outlives this process. `client` is a type such as `codex`, or `{ agent: NAME }`. */
export async function startJob(
  client: string | { agent: string },
  prompt: string,
  options: JobOptions = {},
): Promise<Job> {
  return records().find(await submitJob(new Home(), typeof client === "string" ? { client } : client, prompt, options));
}

export function getJob(id: string): JobDetails | undefined {
  return records().details(id);
}

/** Newest first. */
export function listJobs({ filter = "all" }: { filter?: JobStatus | "all" } = {}): Job[] {
  return records()
    .list()
    .filter(({ status }) => filter === "all" || status === filter);
}

/** Takes effect whether or not it is awaited. Resolves when the job has ended: true if this cancelled it. */
export function cancelJob(id: string): Promise<boolean> {
  return cancelAndWait(new Home(), id);
}

/** Deletes finished jobs older than `maxAgeMs` (24 hours), and returns how many. */
export function cleanupJobs({ maxAgeMs = DAY_MS }: { maxAgeMs?: number } = {}): number {
  return records().cleanUp(maxAgeMs);
}
