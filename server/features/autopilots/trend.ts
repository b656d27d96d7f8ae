import type { Context } from "../../platform/context";
import { daysFromNow } from "../../platform/time";
import { type Series, seriesUntilNow, type Sums, type Totals, totalsOf } from "../usage/totals";
import { ownAutopilot } from "./access";
import type { TrendQuery } from "./schema";

const MAX_ROUNDS = 5000;

/** `runs` counts rounds. `passRate` is the mean of those that measured one. */
export type RoundTotals = Totals & { passRate: number | null };

export interface Trend extends Series<RoundTotals> {
  /** There are older rounds in the period, which it leaves out. */
  clipped: boolean;
}

export function sumsOf({ tokens, costUsd }: { tokens: number; costUsd: number | null }): Sums {
  return {
    runs: 1,
    tokenRuns: Number(tokens > 0),
    costRuns: Number(costUsd !== null),
    inputTokens: tokens,
    outputTokens: 0,
    costUsd: costUsd ?? 0,
  };
}

function summed(rounds: (Sums & { passRate: number | null })[]): RoundTotals {
  const rates = rounds.flatMap(({ passRate }) => passRate ?? []);
  return { ...totalsOf(rounds), passRate: rates.length > 0 ? rates.reduce((a, b) => a + b) / rates.length : null };
}

/** Pass rate and cost of the rounds that are over, from the first of them in the period. */
export async function trendOf(ctx: Context, { autopilotId, days, utcOffsetMinutes }: TrendQuery): Promise<Trend> {
  await ownAutopilot(ctx, autopilotId);
  const rows = await ctx.db.autopilotRound.findMany({
    where: { autopilotId, isLatest: true, status: { not: null }, at: { gte: daysFromNow(-days) } },
    select: { at: true, passRate: true, tokens: true, costUsd: true },
    orderBy: { at: "desc" },
    take: MAX_ROUNDS + 1,
  });
  const rounds = rows.slice(0, MAX_ROUNDS).map((row) => ({ ...row, ...sumsOf(row) }));
  const oldest = rounds.at(-1)?.at.getTime() ?? Date.now();
  return { ...seriesUntilNow(rounds, oldest, utcOffsetMinutes, summed), clipped: rows.length > MAX_ROUNDS };
}
