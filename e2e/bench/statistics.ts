export interface Row {
  name: string;
  value: number;
  unit: string;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;
}

export function latencyRows(name: string, milliseconds: number[]): Row[] {
  return [50, 99].map((rank) => ({
    name: `${name}, p${rank}`,
    value: percentile(milliseconds, rank / 100),
    unit: "ms",
  }));
}
