import { formatCost, type RunStatus } from "@muster/connector/protocol";
import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount, formatDuration } from "../../../../_lib/format";
import { STATUSES, StatusIcon } from "../../../../_run/status";
import { LazyLink } from "../../../../_ui/lazy-link";
import { useWorkspace } from "../../_shell/workspace";
import { KINDS } from "../filters";
import { type Span, spanOf, type TreeRow } from "./tree-rows";

export const ROW_PX = 28;
const INDENT_PX = 18;

const BARS: Record<RunStatus, string> = {
  queued: "bg-muted/40",
  running: "bg-accent",
  waiting: "bg-warn",
  lost: "bg-warn",
  completed: "bg-good/70",
  failed: "bg-bad",
  timed_out: "bg-bad",
  cancelled: "bg-muted/60",
};

interface WaterfallRowProps {
  row: TreeRow;
  /** The stretch of time that the full width stands for. */
  axis: Span;
  now: number;
  folded: boolean;
  onFold: () => void;
}

export function WaterfallRow({ row, axis, now, folded, onFold }: WaterfallRowProps): ReactNode {
  const { base } = useWorkspace();
  const { run, depth, hasChildren, tokens, costUsd } = row;
  const { from, to } = spanOf(run, now);
  const share = (ms: number): string => `${(100 * ms) / Math.max(1, axis.to - axis.from)}%`;
  return (
    <div
      style={{ height: ROW_PX }}
      className="relative flex items-center gap-3 px-3 text-xs text-muted tabular-nums hover:bg-hover md:px-5"
    >
      <div className="flex min-w-0 flex-1 items-center gap-1.5" style={{ paddingLeft: depth * INDENT_PX }}>
        <span role="img" aria-label={STATUSES[run.status].label}>
          <StatusIcon status={run.status} />
        </span>
        {hasChildren && (
          <button
            type="button"
            aria-label={`Runs started by ${run.summary}`}
            aria-expanded={!folded}
            className="z-10 -mx-1 grid size-6 shrink-0 place-items-center rounded hover:bg-active"
            onClick={onFold}
          >
            <ChevronRight className={clsx("size-3.5", !folded && "rotate-90")} />
          </button>
        )}
        <LazyLink
          href={`${base}/runs/${run.id}`}
          className="truncate text-ink outline-none after:absolute after:inset-0 after:-outline-offset-2 after:outline-accent focus-visible:after:outline-2"
        >
          {run.summary}
        </LazyLink>
      </div>
      <span className="w-22 truncate @max-3xl:hidden">{KINDS.find(({ id }) => id === run.kind)?.name}</span>
      <div className="flex w-1/4 @xl:w-2/5">
        <span style={{ width: share(from - axis.from) }} />
        <span
          className={clsx("h-2 min-w-0.75 shrink-0 rounded-xs", BARS[run.status])}
          style={{ width: share(to - from) }}
        />
      </div>
      <span className="w-17 text-right whitespace-nowrap">{run.startedAt && formatDuration(to - from)}</span>
      <span className="w-17 text-right whitespace-nowrap @max-xl:hidden">
        {costUsd > 0 ? formatCost(costUsd) : tokens > 0 && `${formatCount(tokens)} tokens`}
      </span>
    </div>
  );
}
