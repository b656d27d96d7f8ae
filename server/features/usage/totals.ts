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

export interface Series {
  total: Totals;
  stepMs: number;
  /** Oldest first, with no gaps. */
  steps: (Totals & { start: Date })[];
}

/** Sorts `parts` into steps from `from`, up to the one that holds `to`. */
export function seriesOf(parts: (Sums & { at: Date })[], from: number, to: number, stepMs: number): Series {
  const indexOf = (time: number): number => Math.floor((time - from) / stepMs);
  const steps = Array.from({ length: indexOf(to) + 1 }, (): Sums[] => []);
  for (const part of parts) steps[indexOf(part.at.getTime())]?.push(part);
  return {
    total: totalsOf(parts),
    stepMs,
    steps: steps.map((step, index) => ({ ...totalsOf(step), start: new Date(from + index * stepMs) })),
  };
}
