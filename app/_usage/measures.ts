import { formatCost } from "@muster/connector/protocol";
import type { Outputs } from "../_lib/api";
import { formatCount, plural } from "../_lib/format";

export type Totals = Outputs["usage"]["summary"]["total"];

export interface Series<Total> {
  total: Total;
  stepMs: number;
  steps: (Total & { start: string })[];
}

export interface Measure<Total = Totals> {
  name: string;
  /** Null if no run reported it, and undefined if there was nothing to measure. */
  of: (totals: Total) => number | null | undefined;
  /** How many runs did not report it. */
  missing: (totals: Total) => number;
  format: (value: number) => string;
  /** The top of the chart, if that is not the highest value. */
  max?: number;
}

export const TOKENS: Measure = {
  name: "Tokens",
  of: (totals) => totals.tokens,
  missing: (totals) => totals.runsWithoutTokens,
  format: formatCount,
};
export const COST: Measure = {
  name: "Cost",
  of: (totals) => totals.costUsd,
  missing: (totals) => totals.runsWithoutCost,
  format: formatCost,
};

export const MEASURES: Measure[] = [
  { name: "Runs", of: (totals) => totals.runs, missing: () => 0, format: (runs) => runs.toLocaleString("en") },
  TOKENS,
  COST,
];

/** A figure that leaves some runs out is a lower bound, and looks like one. */
export function figure<Total>({ of, missing, format }: Measure<Total>, totals: Total): string {
  const value = of(totals);
  if (value === undefined) return "None";
  if (value === null) return "Unknown";
  return missing(totals) > 0 ? `≥ ${format(value)}` : format(value);
}

export function caveat<Total>({ missing }: Measure<Total>, totals: Total): string | undefined {
  return missing(totals) > 0 ? `Not reported by ${plural(missing(totals), "run")}` : undefined;
}
