import type { Failure, FailureReason } from "../protocol";

/** Why a run cannot go on, and what to do about it. */
export class RunFailure extends Error {
  readonly failure: Failure;

  constructor(reason: FailureReason, message: string, remedy: string, options?: ErrorOptions) {
    super(`${message} ${remedy}`, options);
    this.failure = { reason, message, remedy };
  }
}

const REMEDIES = {
  auth: "Sign in to the agent in a terminal on its device, or give it a key: agent-connector env TYPE --set NAME=VALUE",
  quota: "Wait for the limit to reset or raise it with the model's provider, then try again.",
  agent_error: "Try again. If it keeps happening, check that the agent works in a terminal on its device.",
};
export type AgentFailureReason = keyof typeof REMEDIES;

/** A failure that the agent itself reported, in its own words. */
export function agentFailure(reason: AgentFailureReason, message: string, options?: ErrorOptions): RunFailure {
  return new RunFailure(reason, message, REMEDIES[reason], options);
}

/** Only the caller knows which agent it is, and so how to sign in to it. */
export function withLoginAdvice(failure: Failure, advice: string): Failure {
  if (failure.remedy !== REMEDIES.auth) return failure;
  return { ...failure, remedy: `On the agent's device, ${advice.replace(/^./, (first) => first.toLowerCase())}` };
}

/** What an HTTP status from a model's provider means for the run. */
export function reasonForStatus(status: number | null | undefined): AgentFailureReason {
  if (status === 401 || status === 403) return "auth";
  return status === 402 || status === 429 ? "quota" : "agent_error";
}

export function asFailure(error: unknown): RunFailure {
  if (error instanceof RunFailure) return error;
  return agentFailure("agent_error", error instanceof Error ? error.message : String(error), { cause: error });
}

/** For agents that keep the status to themselves, and pass on only the provider's words. */
export function reasonForText(text: string): AgentFailureReason {
  if (/\b(402|429)\b|rate.?limit|too many requests|quota|usage limit|credits|credit balance/i.test(text)) {
    return "quota";
  }
  return /\b(401|403)\b|unauthori[sz]ed|authenticat|api.?key|log ?in\b/i.test(text) ? "auth" : "agent_error";
}
