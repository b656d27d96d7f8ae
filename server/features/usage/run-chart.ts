import { MODELLESS_KINDS } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import { runsMatching } from "../runs/filter";
import type { ChartQuery } from "./schema";
import { type Series, seriesUntilNow, totalsOf } from "./totals";

/** The daily sums know nothing of status or of who may see a run, so this reads runs, and only so many. */
const MAX_RUNS = 5000;

/** The runs that `runs.list` gives for the same filter. If `clipped`, there are older ones that it leaves out. */
export async function chartRuns(ctx: Context, query: ChartQuery): Promise<Series & { clipped: boolean }> {
  const { utcOffsetMinutes, ...filter } = query;
  const rows = await ctx.db.run.findMany({
    where: await runsMatching(ctx, filter),
    select: { kind: true, createdAt: true, inputTokens: true, outputTokens: true, costUsd: true },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: MAX_RUNS + 1,
  });
  const clipped = rows.length > MAX_RUNS;
  const parts = rows.slice(0, MAX_RUNS).map(({ kind, createdAt, inputTokens, outputTokens, costUsd }) => ({
    at: createdAt,
    runs: 1,
    tokenRuns: Number((inputTokens ?? outputTokens) !== null || MODELLESS_KINDS.includes(kind)),
    costRuns: Number(costUsd !== null || MODELLESS_KINDS.includes(kind)),
    inputTokens: inputTokens ?? 0,
    outputTokens: outputTokens ?? 0,
    costUsd: costUsd ?? 0,
  }));

  const oldest = filter.since && !clipped ? Date.parse(filter.since) : (parts.at(-1)?.at.getTime() ?? Date.now());
  return { ...seriesUntilNow(parts, oldest, utcOffsetMinutes, totalsOf), clipped };
}
