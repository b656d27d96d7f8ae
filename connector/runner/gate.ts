import { isDeepStrictEqual } from "node:util";
import type { Turn } from "../drivers/session";
import type { Verdict } from "../policy/decide";
import { judge } from "../policy/judge";
import type { Policy } from "../policy/policy";
import type { Answer, ToolCall } from "../protocol";
import type { Approved, Approvers } from "./approvers";
import type { Recorder } from "./recorder";

const ON_ITS_OWN: Answer = {
  decision: "deny",
  note: "This is a background job, and nobody can answer. Decide for yourself, and carry on.",
};

/** How a turn's tool calls and questions are settled. `approvers` is absent where nobody can be asked. */
export function gateFor(
  policy: Policy,
  cwd: string,
  recorder: Recorder,
  approvers: Approvers | undefined,
): Pick<Turn, "permit" | "ask"> {
  function allow(call: ToolCall, reason: string): Answer {
    recorder.rule({ callId: call.id, preset: policy.preset, action: "allow", reason });
    return { decision: "allow" };
  }

  function deny(call: ToolCall, note: string): Answer {
    recorder.rule({ callId: call.id, preset: policy.preset, action: "deny", reason: note });
    recorder.record({ type: "notice", level: "warning", text: `Denied: ${call.title}. ${note}` });
    return { decision: "deny", note };
  }

  async function askAbout(call: ToolCall, { reason, routine, asked }: Verdict): Promise<Answer> {
    if (!approvers) return deny(call, `${reason} Nobody can be asked.`);
    const approval = { call, cwd, reason };
    const { grant, ...answer }: Approved = await (routine
      ? approvers.approve(approval, policy.root)
      : approvers.approveOnce(approval));
    if (grant) {
      const why = `The owner has allowed the like in ${grant.threadId ? "this thread" : grant.project} (grant ${grant.id.slice(0, 8)}).`;
      recorder.record({ type: "notice", level: "info", text: `Allowed: ${call.title}. ${why}` });
      return allow(call, why);
    }
    if (answer.decision === "deny") return answer;
    // Hours may have passed, and a path that has become a link is no longer what was approved.
    const now = judge(call, policy, cwd);
    if (now.action === "allow" || isDeepStrictEqual(now.asked, asked)) return answer;
    return deny(call, "Its paths lead elsewhere than when it was put to a person. Ask again.");
  }

  return {
    async permit(call) {
      const verdict = judge(call, policy, cwd);
      if (verdict.action === "ask") return askAbout(call, verdict);
      return verdict.action === "allow" ? allow(call, verdict.reason) : deny(call, verdict.reason);
    },
    ask: async (inquiry) => (await approvers?.inquire(inquiry)) ?? ON_ITS_OWN,
  };
}
