import { RunFailure } from "../drivers/failure";
import type { Policy } from "../policy/policy";
import { forbidsAnything, mustRefuse } from "../protocol";
import type { AgentSetup } from "./session-pool";

function cannotAsk(type: string, { preset, routing }: Policy): RunFailure {
  const cause = `An agent of type ${type} cannot be made to ask`;
  if (routing) {
    const remedy =
      "Ask another agent, or have the device's owner set mutationMode to advise with `agent-connector agentplane set`.";
    return new RunFailure("policy", `${cause}, so AgentPlane cannot be enforced on it.`, remedy);
  }
  const terms = preset === "auto" ? "rules" : `preset ${preset}`;
  const remedy = "Ask another agent, or have its owner choose auto with no rules on its page.";
  return new RunFailure("policy", `${cause}, so it cannot be held to this run's ${terms}.`, remedy);
}

/** Whether the agent could change a file with no tool call that waits for the policy. */
export async function mayWriteUnasked({ entry, env, cwd, args }: AgentSetup): Promise<boolean> {
  if (entry.enforces.asks === "everything") return false;
  // Of any other program, or one with arguments of the person's, there is no telling.
  if (!entry.standingPermits || !entry.hasProjectSettings || args.length > 0) return true;
  return entry.hasProjectSettings({ cwd, env }) || (await entry.standingPermits(env)) !== undefined;
}

/** Throws a `RunFailure` where the agent would do unasked what the policy must decide. */
export async function requireEnforceable(
  { entry, env }: AgentSetup,
  policy: Policy,
  isOwnersRequest: boolean,
): Promise<void> {
  if (mustRefuse(entry.enforces, policy, isOwnersRequest)) throw cannotAsk(entry.type, policy);
  // Where a person could say yes, the owner's standing yes will do. Where the policy says no, it will not.
  const file = forbidsAnything(policy) && (await entry.standingPermits?.(env));
  if (!file) return;
  throw new RunFailure(
    "policy",
    `${file} lets ${entry.title} act without asking, which this run's policy forbids.`,
    "Remove what that file always allows, or ask another agent.",
  );
}
