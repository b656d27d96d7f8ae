export const LIVE_STATUSES = ["queued", "running", "waiting", "lost"] as const;
export const FINAL_STATUSES = ["completed", "failed", "timed_out", "cancelled"] as const;
export const RUN_STATUSES = [...LIVE_STATUSES, ...FINAL_STATUSES] as const;

export type RunStatus = (typeof RUN_STATUSES)[number];
export type FinalStatus = (typeof FINAL_STATUSES)[number];

const NEXT: Record<RunStatus, readonly RunStatus[]> = {
  queued: ["running", "failed", "timed_out", "cancelled"],
  running: ["waiting", "lost", ...FINAL_STATUSES],
  waiting: ["running", "lost", ...FINAL_STATUSES],
  lost: ["running", "waiting", ...FINAL_STATUSES],
  completed: [],
  failed: [],
  timed_out: [],
  cancelled: [],
};

/** The statuses that a write of `status` may replace. Every status write filters on them. */
export function statusesBefore(status: RunStatus): RunStatus[] {
  return RUN_STATUSES.filter((from) => NEXT[from].includes(status));
}

export function isFinal(status: RunStatus): status is FinalStatus {
  return NEXT[status].length === 0;
}

export const FAILURE_REASONS = [
  "auth",
  "quota",
  "agent_missing",
  "agent_error",
  "stalled",
  "interrupted",
  "policy",
  "project_missing",
  "unpaired",
  "unclaimed",
  "deadline",
  "script_error",
  "check_failed",
  "setup_failed",
] as const;
export type FailureReason = (typeof FAILURE_REASONS)[number];
