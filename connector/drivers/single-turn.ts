import type { Outcome } from "../protocol";
import { asFailure } from "./failure";
import type { AgentSession, Turn } from "./session";

/** A session of an agent without memory. `run` must settle soon after the turn's signal aborts, leaving no process. */
export function singleTurnSession(run: (turn: Turn) => Promise<Outcome>): AgentSession {
  const closed = new AbortController();
  let running: Promise<Outcome> | undefined;

  async function attempt(turn: Turn): Promise<Outcome> {
    const signal = AbortSignal.any([turn.signal, closed.signal]);
    try {
      signal.throwIfAborted();
      return await run({ ...turn, signal });
    } catch (error) {
      return signal.aborted ? { status: "cancelled" } : { status: "failed", failure: asFailure(error).failure };
    }
  }

  return {
    id: undefined,
    resumed: false,
    get alive() {
      return !running && !closed.signal.aborted;
    },
    prompt(turn) {
      running = attempt(turn);
      return running;
    },
    async close() {
      closed.abort();
      await running;
    },
  };
}
