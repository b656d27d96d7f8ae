import { DAY_MS } from "../../platform/time";

/** Sums as they are kept: what a run did not report adds nothing, and the counts say how many did report. */
export interface Sums {
  runs: number;
  tokenRuns: number;
  costRuns: number;
  inputTokens: number;
  outputTokens: number;
  costUsd: number;
}

export interface Totals {
  runs: number;
  /** Null when there were runs and none reported the figure. */
  tokens: number | null;
  costUsd: number | null;
  /** The runs that each figure leaves out. */
  runsWithoutTokens: number;
  runsWithoutCost: number;
}

export function totalsOf(parts: Sums[]): Totals {
  const sum = (field: keyof Sums): number => parts.reduce((total, part) => total + part[field], 0);
  const runs = sum("runs");
  return {
    runs,
    tokens: runs > 0 && sum("tokenRuns") === 0 ? null : sum("inputTokens") + sum("outputTokens"),
    costUsd: runs > 0 && sum("costRuns") === 0 ? null : sum("costUsd"),
    runsWithoutTokens: runs - sum("tokenRuns"),
    runsWithoutCost: runs - sum("costRuns"),
  };
}

export interface Series<Total = Totals> {
  total: Total;
  stepMs: number;
  /** Oldest first, with no gaps. */
  steps: (Total & { start: Date })[];
}

/** Sorts `parts` into steps from `from`, up to the one that holds `to`. */
export function seriesOf<Part extends { at: Date }, Total>(
  parts: Part[],
  from: number,
  to: number,
  stepMs: number,
  sum: (parts: Part[]) => Total,
): Series<Total> {
  const indexOf = (time: number): number => Math.floor((time - from) / stepMs);
  const steps = Array.from({ length: indexOf(to) + 1 }, (): Part[] => []);
  for (const part of parts) steps[indexOf(part.at.getTime())]?.push(part);
  return {
    total: sum(parts),
    stepMs,
    steps: steps.map((step, index) => ({ ...sum(step), start: new Date(from + index * stepMs) })),
  };
}

const MAX_STEPS = 60;
const MIN_SPAN_MS = 3600_000;
const MINUTE_MS = 60_000;
const STEPS_MS = [2, 5, 15, 30, 60, 180, 360, 1440].map((minutes) => minutes * MINUTE_MS);

/** In steps that suit the span, and begin at the reader's full hours and midnights. */
export function seriesUntilNow<Part extends { at: Date }, Total>(
  parts: Part[],
  oldest: number,
  utcOffsetMinutes: number,
  sum: (parts: Part[]) => Total,
): Series<Total> {
  const now = Date.now();
  const span = Math.max(now - oldest, MIN_SPAN_MS);
  const stepMs = STEPS_MS.find((step) => span / step <= MAX_STEPS) ?? Math.ceil(span / MAX_STEPS / DAY_MS) * DAY_MS;
  const offset = utcOffsetMinutes * MINUTE_MS;
  const from = Math.floor((now - span + offset) / stepMs) * stepMs - offset;
  return seriesOf(parts, from, now, stepMs, sum);
}
