import type { AgentSession, Turn } from "../drivers/session";
import { tally } from "../drivers/usage";
import { clip, type Outcome } from "../protocol";

const INTRODUCTION = "A person denied these calls, and left you notes. Take them into account, and go on from there.";

/**
 * Carries out a turn with an agent whose protocol has no room for the reason of a denial. The notes that people wrote
 * follow as a further prompt of the same run.
 */
export async function promptWithNotes(session: AgentSession, turn: Turn): Promise<Outcome> {
  const notes: string[] = [];
  const noting = tally({
    ...turn,
    async permit(call) {
      const answer = await turn.permit(call);
      const { decision, by, note } = answer;
      if (decision === "deny" && by && note) notes.push(`- ${clip(call.title, 200)}\n  Note from ${by}: ${note}`);
      return answer;
    },
  });
  let outcome = await session.prompt(noting);
  while (outcome.status === "completed" && notes.length > 0 && !turn.signal.aborted) {
    noting.carryOver();
    turn.emit({ type: "text", text: "\n\n" });
    const text = [INTRODUCTION, ...notes.splice(0)].join("\n");
    outcome = await session.prompt({ ...noting, text, isCommand: false });
  }
  return outcome;
}
