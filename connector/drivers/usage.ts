import type { Usage } from "../protocol";
import type { Turn } from "./session";

/** A figure that neither side has stays absent. */
export function addUsage(total: Usage | undefined, more: Usage): Usage {
  const sum = { ...total };
  for (const figure of ["inputTokens", "outputTokens", "costUsd"] as const) {
    if (more[figure] !== undefined) sum[figure] = (sum[figure] ?? 0) + more[figure];
  }
  return sum;
}

/** For a turn of several prompts, each of which reports its usage alone. Call `carryOver` between two of them. */
export function tally(turn: Turn): Turn & { carryOver: () => void } {
  let total: Usage = {};
  let earlier = total;
  return {
    ...turn,
    emit(event) {
      if (event.type === "usage") total = addUsage(earlier, event);
      turn.emit(event.type === "usage" ? { type: "usage", ...total } : event);
    },
    carryOver() {
      earlier = total;
    },
  };
}
