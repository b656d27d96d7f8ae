import type { Turn } from "../drivers/session";
import { judge } from "../policy/judge";
import type { Policy } from "../policy/policy";
import type { Answer } from "../protocol";
import type { Asks } from "./asks";
import type { Recorder } from "./recorder";

const ON_ITS_OWN: Answer = {
  decision: "deny",
  note: "This is a background job, and nobody can answer. Decide for yourself, and carry on.",
};

/** How a turn's tool calls and questions are settled. `asks` reaches a person, where there is one. */
export function gateFor(
  policy: Policy,
  cwd: string,
  recorder: Recorder,
  asks: Asks | undefined,
): Pick<Turn, "permit" | "ask"> {
  return {
    async permit(call) {
      const verdict = judge(call, policy, cwd);
      const ruling = { callId: call.id, preset: policy.preset };
      if (verdict.action === "allow") {
        recorder.rule({ ...ruling, action: "allow", reason: verdict.reason });
        return { decision: "allow" };
      }
      if (verdict.action === "ask" && asks) return asks.put({ type: "approval", call, cwd, reason: verdict.reason });
      const note = verdict.action === "ask" ? `${verdict.reason} Nobody can be asked.` : verdict.reason;
      recorder.rule({ ...ruling, action: "deny", reason: note });
      recorder.record({ type: "notice", level: "warning", text: `Denied: ${call.title}. ${note}` });
      return { decision: "deny", note };
    },
    ask: async (inquiry) => (await asks?.put({ type: "question", ...inquiry })) ?? ON_ITS_OWN,
  };
}
