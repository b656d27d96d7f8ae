import type { RequestError, StopReason } from "@agentclientprotocol/sdk/unstable";
import { agentFailure, type AgentFailureReason, reasonForStatus, RunFailure } from "../failure";
import type { Dialect } from "./dialect";

const PROTOCOL_CODES: Record<number, AgentFailureReason> = { [-32000]: "auth", [-32003]: "quota" };

/** Some agents answer with ACP's own codes, and others pass on the provider's HTTP status. */
export function requestFailure(error: RequestError, { signedOut }: Dialect): RunFailure {
  const message = error.data == null ? error.message : `${error.message} ${JSON.stringify(error.data)}`;
  const reason = signedOut?.test(message) ? "auth" : (PROTOCOL_CODES[error.code] ?? reasonForStatus(error.code));
  return agentFailure(reason, message, { cause: error });
}

const EARLY_STOPS: Record<Exclude<StopReason, "end_turn">, string> = {
  max_tokens: "The agent ran out of tokens before it finished.",
  max_turn_requests: "The agent reached its limit of steps before it finished.",
  refusal: "The model refused to go on.",
  cancelled: "The agent gave up the turn.",
};

export function stopFailure(reason: Exclude<StopReason, "end_turn">): RunFailure {
  return new RunFailure("agent_error", EARLY_STOPS[reason], "Ask it to continue, or rephrase the request.");
}
