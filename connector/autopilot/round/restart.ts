import { asFailure } from "../../drivers/failure";
import type { AgentSession, Driver, Turn } from "../../drivers/session";
import type { Outcome } from "../../protocol";

/** An interruption ends an agent's process. This driver's sessions start it again, in its conversation, when prompted. */
export function restarting(driver: Driver): Driver {
  return async (launch, signal): Promise<AgentSession> => {
    let session = await driver(launch, signal);
    let task: string | undefined;

    async function restart(turn: Turn): Promise<Outcome> {
      try {
        session = await driver({ ...launch, resumeId: session.id }, turn.signal);
      } catch (error) {
        return turn.signal.aborted ? { status: "cancelled" } : { status: "failed", failure: asFailure(error).failure };
      }
      return session.prompt(session.resumed ? turn : { ...turn, text: [task, turn.text].join("\n\n") });
    }

    return {
      id: session.id,
      resumed: session.resumed,
      alive: true,
      prompt(turn) {
        const isFirst = task === undefined;
        task ??= turn.text;
        return isFirst || session.alive ? session.prompt(turn) : restart(turn);
      },
      close: () => session.close(),
    };
  };
}
