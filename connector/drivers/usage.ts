import type { Usage } from "../protocol";

/** A figure that neither side has stays absent. */
export function addUsage(total: Usage | undefined, more: Usage): Usage {
  const sum = { ...total };
  for (const figure of ["inputTokens", "outputTokens", "costUsd"] as const) {
    if (more[figure] !== undefined) sum[figure] = (sum[figure] ?? 0) + more[figure];
  }
  return sum;
}
