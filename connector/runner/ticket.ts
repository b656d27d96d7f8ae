import type { Config } from "../state/config";
import type { Home } from "../state/home";
import { optionsOf } from "./order";
import type { Run } from "./run";
import type { Ticket } from "./scheduler";
import { agentFor, rootFor } from "./setup";
import { isSurelyReadOnly } from "./terms";

/** What a run needs before it may start. */
export function ticketFor(run: Run, home: Home, currentConfig: () => Config): Ticket {
  const { order, signal } = run;
  const config = currentConfig();
  const isThink = optionsOf(order).kind === "think";
  return {
    id: order.id,
    signal,
    conversation: order.thread?.key,
    folder: isThink ? "" : (rootFor(home, config, order) ?? order.id),
    // Children share as their parents do, or those of two parents in one folder would wait for each other.
    sharesFolder:
      isThink ||
      isSurelyReadOnly(config, order.job) ||
      [run, ...run.ancestors].some((other) => optionsOf(other.order).scripted),
    lenders: run.ancestors.map((ancestor) => ancestor.order.id),
    isHeld: () => order.isHeld?.() === true || agentFor(currentConfig(), order)?.enabled === false,
    isIdle: () => run.status === "waiting" || run.children.size > 0,
    explain: (reason) => {
      run.queueReason = reason;
      order.explainQueue?.(reason);
    },
  };
}
