import type { AutopilotConfig } from "./config/schema";
import { type RoundReport, wasAudited } from "./logs";

export function nextMidnight(now = new Date()): number {
  return new Date(now).setHours(24, 0, 0, 0);
}

/** Which daily cap is used up, if one is. `spent` is what the round at work has taken so far. */
export function capReached(config: AutopilotConfig, rounds: RoundReport[], spent = 0): string | undefined {
  const { max_rounds_per_day: maxRounds = Infinity, max_tokens_per_day: maxTokens = Infinity } = config;
  const today = rounds.filter(({ ended_at }) => nextMidnight(new Date(ended_at)) === nextMidnight());
  const tokens = today.reduce((sum, round) => sum + round.tokens, spent);
  if (today.filter(wasAudited).length >= maxRounds) {
    return `Today's rounds have reached max_rounds_per_day (${maxRounds}).`;
  }
  return tokens >= maxTokens ? `Today's ${tokens} tokens have reached max_tokens_per_day (${maxTokens}).` : undefined;
}
