import type { Failure, FailureReason, Outcome } from "../protocol";

/** The failures that another agent may not share, and for how many minutes the one that had them is passed over. */
const COOLDOWN_MINUTES: Partial<Record<FailureReason, number>> = { quota: 15, auth: 5, stalled: 5, agent_missing: 0 };

export function warrantsHandover({ reason }: Failure): boolean {
  return reason in COOLDOWN_MINUTES;
}

/** Which agents have lately been unable to work. */
export class Cooldowns {
  private readonly entries = new Map<string, { failure: Failure; until: number }>();

  note(agent: string, outcome: Outcome): Outcome {
    const { status, failure } = outcome;
    const minutes = failure && COOLDOWN_MINUTES[failure.reason];
    if (minutes) this.entries.set(agent, { failure, until: Date.now() + minutes * 60_000 });
    if (status === "completed") this.entries.delete(agent);
    return outcome;
  }

  /** For when settings change, since that may have been the remedy. */
  endAll(): void {
    this.entries.clear();
  }

  list(): { agent: string; failure: Failure; minutesLeft: number }[] {
    return [...this.entries]
      .map(([agent, { failure, until }]) => ({ agent, failure, minutesLeft: Math.ceil((until - Date.now()) / 60_000) }))
      .filter(({ minutesLeft }) => minutesLeft > 0);
  }

  /** Why `agent` is to be passed over now. */
  reasonFor(agent: string): Failure | undefined {
    const entry = this.list().find((other) => other.agent === agent);
    return (
      entry && { ...entry.failure, message: `Cooling down for ${entry.minutesLeft} more min. ${entry.failure.message}` }
    );
  }
}
