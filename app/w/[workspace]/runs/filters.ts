import { RUN_STATUSES } from "@muster/connector/protocol";
import type { Inputs } from "../../../_lib/api";

const HOUR_MS = 3_600_000;

export const PERIODS = [
  { id: "1h", name: "Last hour", ms: HOUR_MS },
  { id: "24h", name: "Last 24 hours", ms: 24 * HOUR_MS },
  { id: "7d", name: "Last 7 days", ms: 7 * 24 * HOUR_MS },
  { id: "30d", name: "Last 30 days", ms: 30 * 24 * HOUR_MS },
];

export const KINDS = [
  { id: "reply", name: "Reply" },
  { id: "job", name: "Job" },
  { id: "think", name: "Model call" },
  { id: "check", name: "Check" },
  { id: "workflow", name: "Workflow" },
  { id: "step", name: "Workflow step" },
  { id: "round", name: "Autopilot round" },
] as const;

/** Where the period that the address names begins. */
export function sinceOf(params: URLSearchParams, now: number): string | undefined {
  const period = PERIODS.find(({ id }) => id === params.get("time"));
  return period && new Date(now - period.ms).toISOString();
}

/** What the page's address asks of `runs.list`. */
export function toQuery(params: URLSearchParams, now: number): Omit<Inputs["runs"]["list"], "workspace"> {
  return {
    status: RUN_STATUSES.filter((status) => status === params.get("status")),
    kind: KINDS.find(({ id }) => id === params.get("kind"))?.id,
    agentId: params.get("agent") ?? undefined,
    deviceId: params.get("device") ?? undefined,
    requesterId: params.get("requester") ?? undefined,
    since: sinceOf(params, now),
  };
}
