import { agentFailure, type AgentFailureReason } from "./failure";
import type { Turn } from "./session";

interface Retry {
  text: string;
  /** How many requests have failed in a row. */
  attempt: number;
  reason: AgentFailureReason;
}

/** One retry lets an agent refresh its login, and two ride out a brief rate limit. Left alone, they go on for minutes. */
const GIVE_UP_AT: Record<AgentFailureReason, number> = { auth: 2, quota: 3, agent_error: Infinity };

/** Shows that the agent is retrying a model request, or throws where more retries would not help. */
export function reportRetry(turn: Turn, { text, attempt, reason }: Retry): void {
  if (attempt >= GIVE_UP_AT[reason]) throw agentFailure(reason, text);
  turn.emit({ type: "notice", level: "warning", text: `${text} Trying again.` });
}
