import type { Context } from "../../platform/context";
import { DAY_MS } from "../../platform/time";
import { runsMatching } from "../runs/filter";
import type { ChartQuery } from "./schema";
import { type Series, seriesOf } from "./totals";

/** The daily sums know nothing of status or of who may see a run, so this reads runs, and only so many. */
const MAX_RUNS = 5000;
const MAX_STEPS = 60;
const MIN_SPAN_MS = 3600_000;
const MINUTE_MS = 60_000;
const STEPS_MS = [2, 5, 15, 30, 60, 180, 360, 1440].map((minutes) => minutes * MINUTE_MS);

/** The runs that `runs.list` gives for the same filter. If `clipped`, there are older ones that it leaves out. */
export async function chartRuns(ctx: Context, query: ChartQuery): Promise<Series & { clipped: boolean }> {
  const { utcOffsetMinutes, ...filter } = query;
  const rows = await ctx.db.run.findMany({
    where: await runsMatching(ctx, filter),
    select: { createdAt: true, inputTokens: true, outputTokens: true, costUsd: true },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: MAX_RUNS + 1,
  });
  const clipped = rows.length > MAX_RUNS;
  const parts = rows.slice(0, MAX_RUNS).map(({ createdAt, inputTokens, outputTokens, costUsd }) => ({
    ...{ at: createdAt, runs: 1 },
    ...{ tokenRuns: Number((inputTokens ?? outputTokens) !== null), costRuns: Number(costUsd !== null) },
    ...{ inputTokens: inputTokens ?? 0, outputTokens: outputTokens ?? 0, costUsd: costUsd ?? 0 },
  }));

  const now = Date.now();
  const oldest = filter.since && !clipped ? Date.parse(filter.since) : (parts.at(-1)?.at.getTime() ?? now);
  const span = Math.max(now - oldest, MIN_SPAN_MS);
  const stepMs = STEPS_MS.find((step) => span / step <= MAX_STEPS) ?? Math.ceil(span / MAX_STEPS / DAY_MS) * DAY_MS;
  const offset = utcOffsetMinutes * MINUTE_MS;
  const from = Math.floor((now - span + offset) / stepMs) * stepMs - offset;
  return { ...seriesOf(parts, from, now, stepMs), clipped };
}
