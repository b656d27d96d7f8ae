import type { AgentSession, Turn } from "../drivers/session";
import { addUsage } from "../drivers/usage";
import { clip, type Outcome, type Usage } from "../protocol";

const INTRODUCTION = "A person denied these calls, and left you notes. Take them into account, and go on from there.";

/**
 * Carries out a turn with an agent whose protocol has no room for the reason of a denial. The notes that people wrote
 * follow as a further prompt of the same run.
 */
export async function promptWithNotes(session: AgentSession, turn: Turn, spent: Usage = {}): Promise<Outcome> {
  const notes: string[] = [];
  let total = spent;
  const outcome = await session.prompt({
    ...turn,
    emit(event) {
      if (event.type === "usage") total = addUsage(spent, event);
      turn.emit(event.type === "usage" ? { type: "usage", ...total } : event);
    },
    async permit(call) {
      const answer = await turn.permit(call);
      const { decision, by, note } = answer;
      if (decision === "deny" && by && note) notes.push(`- ${clip(call.title, 200)}\n  Note from ${by}: ${note}`);
      return answer;
    },
  });
  if (outcome.status !== "completed" || notes.length === 0 || turn.signal.aborted) return outcome;
  turn.emit({ type: "text", text: "\n\n" });
  return promptWithNotes(session, { ...turn, text: [INTRODUCTION, ...notes].join("\n"), isCommand: false }, total);
}
