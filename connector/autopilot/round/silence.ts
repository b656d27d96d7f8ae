import type { AgentSession, Turn } from "../../drivers/session";
import { tally } from "../../drivers/usage";
import type { Outcome } from "../../protocol";
import { stalledFor, Watchdog } from "../../runner/watchdog";

export interface SilenceLimits {
  idleMs: number;
  probe?: { afterMs: number; waitMs: number };
}

const PROBE = "You have been quiet for a while. Say in one sentence where you are, then carry on with the task.";

/** One prompt, cut short by silence. `quiet` means that it is time to ask for progress. */
async function promptOnce(session: AgentSession, turn: Turn, limits: SilenceLimits): Promise<Outcome | "quiet"> {
  const { idleMs, probe } = limits;
  const controller = new AbortController();
  let verdict: Outcome | "quiet" | undefined;
  const cut = (as: Outcome | "quiet"): void => {
    verdict ??= as;
    controller.abort();
  };
  const seen = { isLate: false, isQuiet: false };
  const note = (change: Partial<typeof seen>): void => {
    Object.assign(seen, change);
    if (seen.isLate && seen.isQuiet) cut("quiet");
  };
  const lateness = probe && setTimeout(() => note({ isLate: true }), Math.max(0, probe.afterMs));
  const idle = new Watchdog(() => cut(stalledFor(idleMs)), idleMs);
  const quiet = probe && new Watchdog(() => note({ isQuiet: true }), probe.waitMs);
  const outcome = await session.prompt({
    ...turn,
    signal: AbortSignal.any([turn.signal, controller.signal]),
    emit(event) {
      turn.emit(event);
      idle.observe(event);
      quiet?.observe(event);
      if (event.type !== "notice") note({ isQuiet: false });
    },
  });
  clearTimeout(lateness);
  idle.stop();
  quiet?.stop();
  return verdict ?? outcome;
}

/**
 * A turn that ends as stalled when the agent is idle for too long. Past the probe time, an agent that goes quiet is
 * interrupted and asked for progress, and is stopped if nothing follows. One that takes no second prompt is only given
 * the time in which to answer. The session must be one that outlasts an interruption.
 */
export async function promptUntilSilent(
  session: AgentSession,
  turn: Turn,
  { idleMs, probe }: SilenceLimits,
  canBeAsked: boolean,
): Promise<Outcome> {
  const waitMs = (probe?.waitMs ?? 0) * (canBeAsked ? 1 : 2);
  const tallied = tally(turn);
  let result = await promptOnce(session, tallied, { idleMs, probe: probe && { ...probe, waitMs } });
  let hasAnswered = canBeAsked;
  while (result === "quiet" && hasAnswered) {
    hasAnswered = false;
    tallied.carryOver();
    turn.emit({ type: "notice", level: "info", text: "The agent has gone quiet, and is asked for its progress." });
    const emit: Turn["emit"] = (event) => {
      hasAnswered ||= event.type !== "notice" && event.type !== "usage";
      tallied.emit(event);
    };
    result = await promptOnce(session, { ...turn, text: PROBE, emit }, { idleMs, probe: { afterMs: 0, waitMs } });
  }
  return result === "quiet" ? stalledFor(waitMs) : result;
}
