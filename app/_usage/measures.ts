import type { Outputs } from "../_lib/api";
import { formatCost, formatCount, plural } from "../_lib/format";

export type Series = Pick<Outputs["usage"]["summary"], "total" | "steps" | "stepMs">;
export type Totals = Series["total"];

export interface Measure {
  name: string;
  /** Null if no run reported it. */
  of: (totals: Totals) => number | null;
  /** How many runs did not report it. */
  missing: (totals: Totals) => number;
  format: (value: number) => string;
}

export const MEASURES: Measure[] = [
  { name: "Runs", of: (totals) => totals.runs, missing: () => 0, format: (runs) => runs.toLocaleString("en") },
  { name: "Tokens", of: (totals) => totals.tokens, missing: (totals) => totals.runsWithoutTokens, format: formatCount },
  { name: "Cost", of: (totals) => totals.costUsd, missing: (totals) => totals.runsWithoutCost, format: formatCost },
];

/** A figure that leaves some runs out is a lower bound, and looks like one. */
export function figure({ of, missing, format }: Measure, totals: Totals): string {
  const value = of(totals);
  if (value === null) return "Unknown";
  return missing(totals) > 0 ? `≥ ${format(value)}` : format(value);
}

export function caveat({ missing }: Measure, totals: Totals): string | undefined {
  return missing(totals) > 0 ? `Not reported by ${plural(missing(totals), "run")}` : undefined;
}
