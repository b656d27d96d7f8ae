import { formatCost, isFinal, RUN_STATUSES } from "@muster/connector/protocol";
import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import { api, type Run } from "../../../../_lib/api";
import { formatCount, plural } from "../../../../_lib/format";
import { useNow } from "../../../../_lib/use-now";
import { STATUSES, StatusIcon } from "../../../../_run/status";
import { FollowList } from "../../../../_ui/follow-list";
import { type RunNode, spanOf, treeRows, type View } from "./tree-rows";
import { ROW_PX, WaterfallRow } from "./waterfall-row";

const TICK_MS = 1000;
/** The list's own padding. */
const END_PX = 16;

/** The runs that a run started, as a waterfall. A run that started none shows nothing. */
export function RunTree({ run }: { run: Run }): ReactNode {
  const { data } = useQuery(api.runs.tree.queryOptions({ runId: run.id }));
  return data?.items.length ? <Waterfall root={run} runs={data.items} truncated={data.truncated} /> : null;
}

function Waterfall({ root, runs, truncated }: { root: Run; runs: RunNode[]; truncated: boolean }): ReactNode {
  const [open, setOpen] = useState(true);
  const [view, setView] = useState<View>({ folded: new Set() });
  const now = useNow(TICK_MS);
  const { rows, tokens, costUsd } = useMemo(() => treeRows(root.id, runs, view), [root.id, runs, view]);
  const axis = runs
    .map((run) => spanOf(run, now))
    .reduce((a, b) => ({ from: Math.min(a.from, b.from), to: Math.max(a.to, b.to) }), spanOf(root, now));
  const counts = RUN_STATUSES.map((status) => ({ status, count: runs.filter((run) => run.status === status).length }));

  function fold(id: string): void {
    const folded = new Set(view.folded);
    if (!folded.delete(id)) folded.add(id);
    setView({ ...view, folded });
  }

  return (
    <section aria-label="Child runs" className="@container flex max-h-1/2 shrink-0 flex-col border-t">
      <div className="flex flex-wrap items-center gap-x-2 bg-sunken px-3 py-1 text-xs text-muted tabular-nums md:px-5">
        <button
          type="button"
          aria-expanded={open}
          className="mr-1 flex h-7 items-center gap-1.5 font-medium text-ink"
          onClick={() => setOpen(!open)}
        >
          <ChevronRight className={clsx("size-3.5", open && "rotate-90")} />
          {truncated && "The first "}
          {plural(runs.length, "child run")}
        </button>
        {counts
          .filter(({ status, count }) => count > 0 || status === view.status)
          .map(({ status, count }) => (
            <button
              key={status}
              type="button"
              aria-pressed={status === view.status}
              className="flex h-6 items-center gap-1 rounded-md px-1.5 hover:bg-hover aria-pressed:bg-active aria-pressed:text-ink"
              onClick={() => setView({ ...view, status: status === view.status ? undefined : status })}
            >
              <StatusIcon status={status} />
              {count.toLocaleString("en")} {STATUSES[status].label.toLowerCase()}
            </button>
          ))}
        <span className="ml-auto">
          {[tokens > 0 && `${formatCount(tokens)} tokens`, costUsd > 0 && formatCost(costUsd)]
            .filter(Boolean)
            .join(" · ")}
        </span>
      </div>
      {open && (
        <div className="flex min-h-0 flex-col" style={{ height: rows.length * ROW_PX + END_PX }}>
          <FollowList label="Waterfall" rows={rows} startAtEnd={!isFinal(root.status)}>
            {(row) => (
              <WaterfallRow
                key={row.run.id}
                row={row}
                axis={axis}
                now={now}
                folded={view.folded.has(row.run.id)}
                onFold={() => fold(row.run.id)}
              />
            )}
          </FollowList>
        </div>
      )}
    </section>
  );
}
