import { formatCost, formatPassRate } from "@muster/connector/protocol";
import { totalsOf } from "../usage/totals";
import { sumsOf } from "./trend";
import type { RoundOutcome } from "./view";

export interface DigestedRound {
  outcome: RoundOutcome;
  passRate: number | null;
  tokens: number;
  costUsd: number | null;
}

const WORDS: Partial<Record<RoundOutcome, string>> = {
  pushed: "pushed",
  finished: "finished the task",
  held: "held",
  failed: "failed",
  interrupted: "interrupted",
  no_changes: "changed nothing",
};

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

/** The rounds, which come oldest first, in a few sentences. */
export function digestText(rounds: DigestedRound[]): string {
  const outcomes = Object.entries(WORDS).flatMap(([outcome, words]) => {
    const { length } = rounds.filter((round) => round.outcome === outcome);
    return length > 0 ? `${length} ${words}` : [];
  });
  const passRate = rounds.findLast((round) => round.passRate !== null)?.passRate ?? null;
  const { tokens, costUsd, runsWithoutCost, runsWithoutTokens } = totalsOf(rounds.map(sumsOf));
  const bound = (missing: number): string => (missing > 0 ? "at least " : "");
  return [
    `${rounds.length} round${rounds.length === 1 ? "" : "s"}: ${outcomes.join(", ")}.`,
    passRate !== null && `Latest pass rate: ${formatPassRate(passRate)}.`,
    tokens !== null && `Tokens: ${bound(runsWithoutTokens)}${compact.format(tokens)}.`,
    costUsd !== null && `Cost: ${bound(runsWithoutCost)}${formatCost(costUsd)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
