export interface Row {
  name: string;
  unit: string;
  muster: number;
  /** The lowest and the highest of the rounds, where there were several. */
  spread?: [number, number];
  peer?: number;
  peerSpread?: [number, number];
  /** Muster's figure over the peer's. */
  ratio?: number;
  target?: string;
  met?: boolean;
}

const WARM_UP = 3;
const READS = 21;

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;
}

export const median = (values: number[]): number => percentile(values, 0.5);

export function latencyRows(name: string, milliseconds: number[]): Row[] {
  return [50, 99].map((rank) => ({
    name: `${name}, p${rank}`,
    muster: percentile(milliseconds, rank / 100),
    unit: "ms",
  }));
}

/** The milliseconds of each of a number of reads, after a few that do not count. */
export async function timesOf(read: () => Promise<unknown>, reads = READS): Promise<number[]> {
  const times = [];
  for (let turn = 0; turn < WARM_UP + reads; turn++) {
    const start = performance.now();
    await read();
    times.push(performance.now() - start);
  }
  return times.slice(WARM_UP);
}

/** A bound on Muster's figure, as a multiple of the peer's or as a number of its own. */
export type Target = { atLeastTimes: number } | { atMostTimes: number } | { atMost: number };

export function compare(name: string, unit: string, ours: number[], theirs: number[], target?: Target): Row {
  const [muster, peer] = [median(ours), median(theirs)];
  const spreadOf = (values: number[]): [number, number] => [Math.min(...values), Math.max(...values)];
  const ratio = muster / peer;
  const row = { name, unit, muster, peer, ratio, spread: spreadOf(ours), peerSpread: spreadOf(theirs) };
  if (!target) return row;
  if ("atLeastTimes" in target)
    return { ...row, target: `≥ ${target.atLeastTimes}×`, met: ratio >= target.atLeastTimes };
  if ("atMostTimes" in target) return { ...row, target: `≤ ${target.atMostTimes}×`, met: ratio <= target.atMostTimes };
  return { ...row, target: `≤ ${target.atMost.toPrecision(3)} ${unit}`, met: muster <= target.atMost };
}
