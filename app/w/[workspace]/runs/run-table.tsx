import { formatCost } from "@muster/connector/protocol";
import type { ReactNode, UIEventHandler } from "react";
import { Virtualizer } from "virtua";
import type { Run } from "../../../_lib/api";
import { formatCount } from "../../../_lib/format";
import { RunDuration } from "../../../_run/state";
import { Status } from "../../../_run/status";
import { LazyLink } from "../../../_ui/lazy-link";
import { Moment } from "../../../_ui/time";
import { useWorkspace } from "../_shell/workspace";

const HEADER_PX = 32;
const ROW = "flex items-center gap-x-4 border-b px-3 md:px-5";

interface Column {
  name: string;
  /** Its width, and the table widths at which it gives way. */
  look: string;
  cell: (run: Run) => ReactNode;
}

const COLUMNS: Column[] = [
  { name: "Status", look: "w-24", cell: (run) => <Status status={run.status} /> },
  { name: "Request", look: "flex-1 @max-xl:order-first @max-xl:basis-full", cell: (run) => <RequestLink run={run} /> },
  { name: "Agent", look: "w-32 @max-xl:flex-1", cell: (run) => run.agent.name },
  { name: "Device", look: "w-28 @max-6xl:hidden", cell: (run) => run.device.name },
  { name: "Requester", look: "w-28 @max-4xl:hidden", cell: (run) => run.requester.name },
  { name: "Tokens", look: "w-14 text-right @max-5xl:hidden", cell: tokens },
  {
    name: "Cost",
    look: "w-14 text-right @max-5xl:hidden",
    cell: (run) => run.costUsd !== null && formatCost(run.costUsd),
  },
  { name: "Duration", look: "w-20 text-right @max-3xl:hidden", cell: (run) => <RunDuration run={run} /> },
  { name: "Requested", look: "text-right @xl:w-28", cell: (run) => <Moment at={run.createdAt} /> },
];

function tokens({ inputTokens, outputTokens }: Run): ReactNode {
  return (inputTokens ?? outputTokens) !== null && formatCount((inputTokens ?? 0) + (outputTokens ?? 0));
}

function RequestLink({ run }: { run: Run }): ReactNode {
  const { base } = useWorkspace();
  return (
    <LazyLink
      href={`${base}/runs/${run.id}`}
      className="font-medium text-ink outline-none after:absolute after:inset-0 after:-outline-offset-2 after:outline-accent focus-visible:after:outline-2"
    >
      {run.summary}
    </LazyLink>
  );
}

export function RunTable({ runs, onScroll }: { runs: Run[]; onScroll: UIEventHandler }): ReactNode {
  return (
    <div
      role="table"
      aria-label="Runs"
      className="@container clickable-in-motion flex-1 overflow-y-auto text-muted"
      onScroll={onScroll}
    >
      <div role="row" className={`${ROW} sticky top-0 z-10 h-8 bg-sunken text-xs font-medium @max-xl:sr-only`}>
        {COLUMNS.map(({ name, look }) => (
          <div key={name} role="columnheader" className={`truncate ${look}`}>
            {name}
          </div>
        ))}
      </div>
      <Virtualizer data={runs} startMargin={HEADER_PX}>
        {(run) => (
          <div key={run.id} role="row" className={`${ROW} relative gap-y-0.5 py-2.5 hover:bg-hover @max-xl:flex-wrap`}>
            {COLUMNS.map(({ name, look, cell }) => (
              <div key={name} role="cell" className={`truncate tabular-nums ${look}`}>
                {cell(run)}
              </div>
            ))}
          </div>
        )}
      </Virtualizer>
    </div>
  );
}
