import { RunFailure } from "../drivers/failure";
import type { Policy } from "../policy/policy";
import { dependsOnAsking, mustRefuse } from "../protocol";
import type { AgentSetup } from "./session-pool";

/** Whether the policy means anything only if the agent's calls reach it. */
export function isGuarded(policy: Policy): boolean {
  return dependsOnAsking(policy) || policy.tools === false || policy.routing !== undefined;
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
  const { preset, rules, tools, routing } = policy;
  const terms = preset === "auto" ? "rules" : `preset ${preset}`;
  if (entry.enforces.asks === "nothing" && routing) {
    throw new RunFailure(
      "policy",
      `An agent of type ${entry.type} cannot be made to ask, so AgentPlane cannot be enforced on it.`,
      "Ask another agent, or have the device's owner set mutationMode to advise with `agent-connector agentplane set`.",
    );
  }
  if (mustRefuse(entry.enforces, policy, isOwnersRequest) || (entry.enforces.asks === "nothing" && tools === false)) {
    throw new RunFailure(
      "policy",
      `An agent of type ${entry.type} cannot be made to ask, so it cannot be held to this run's ${terms}.`,
      "Ask another agent, or have its owner choose auto with no rules on its page.",
    );
  }
  // Where a person could say yes, the owner's standing yes will do. Where the policy says no, it will not.
  const forbids = preset === "read-only" || rules.length > 0 || tools === false || routing !== undefined;
  const file = forbids && (await entry.standingPermits?.(env));
  if (!file) return;
  throw new RunFailure(
    "policy",
    `${file} lets ${entry.title} act without asking, which this run's policy forbids.`,
    "Remove what that file always allows, or ask another agent.",
  );
}
