import { isFinal, type Failure } from "@muster/connector/protocol";
import type { ReactNode } from "react";
import type { Run } from "../_lib/api";
import { formatDuration } from "../_lib/format";
import { Note } from "../_ui/note";
import { Advice } from "../_ui/text/advice";
import { withoutEscapes } from "../_ui/text/escapes";
import { Elapsed } from "../_ui/time";
import { STATUSES, StatusIcon } from "./status";

function describe({ status, queueReason, cancelRequested, device }: Run): string {
  if (status === "queued") return queueReason ? `Queued. ${queueReason}` : "Queued";
  if (status === "lost") return `${device.name} has gone silent. The run goes on if it comes back.`;
  if (isFinal(status)) return STATUSES[status].label;
  if (cancelRequested) return "Stopping…";
  return status === "waiting" ? "Waiting for an answer" : "Working…";
}

/** Where a run stands and why, with what can be done about it. */
export function RunState({ run, action }: { run: Run; action?: ReactNode }): ReactNode {
  return (
    <div className="flex min-h-8.5 items-center gap-2 py-1 text-muted">
      <StatusIcon status={run.status} />
      <p role="status" className="mr-1 min-w-0 wrap-anywhere">
        {describe(run)}
      </p>
      {action}
    </div>
  );
}

export function RunDuration({ run: { startedAt, endedAt } }: { run: Run }): ReactNode {
  if (!startedAt) return null;
  return endedAt ? formatDuration(Date.parse(endedAt) - Date.parse(startedAt)) : <Elapsed since={startedAt} />;
}

export function FailureNote({ failure, action }: { failure: Failure; action?: ReactNode }): ReactNode {
  return (
    <div className="py-1.5">
      <Note tone="error" action={action}>
        <p className="font-medium whitespace-pre-line">{withoutEscapes(failure.message)}</p>
        <p className="text-soft">
          <Advice text={failure.remedy} />
        </p>
      </Note>
    </div>
  );
}
