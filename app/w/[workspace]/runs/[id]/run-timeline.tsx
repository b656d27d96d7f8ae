import { isFinal } from "@muster/connector/protocol";
import { useMemo, useState, type ReactNode } from "react";
import type { RunDetails } from "../../../../_lib/api";
import { formatDuration } from "../../../../_lib/format";
import type { LogSnapshot } from "../../../../_lib/live/run-log";
import { useWholeRunLog } from "../../../../_lib/live/use-run-log";
import { ExactPrompt } from "../../../../_run/attempt";
import { LogRow } from "../../../../_run/log-row";
import { FailureNote, RunState } from "../../../../_run/state";
import { COLUMN } from "../../../../_ui/column";
import { FollowList } from "../../../../_ui/follow-list";
import { Markdown } from "../../../../_ui/text/markdown";
import { AgentPlaneCard } from "./agentplane-card";
import { ChangeCard } from "./change-card";
import { RoundCard } from "./round-card";
import { RunFacts } from "./run-facts";

const HEADING = "mb-2 text-xs font-medium text-muted";

export function RunTimeline({ run }: { run: RunDetails }): ReactNode {
  const log = useWholeRunLog(run);
  const [live] = useState(!isFinal(run.status));
  const rows = useMemo(() => ["request" as const, ...log.items, "state" as const], [log.items]);
  const since = (at: number | undefined): number | undefined => at && log.prompt && at - log.prompt.at;

  return (
    <FollowList label="Timeline" rows={rows} startAtEnd={live}>
      {(row, index) => {
        if (row === "request") return <Request key={row} run={run} log={log} />;
        if (row === "state") {
          return (
            <Timed key={row} offset={since(log.end?.at)} className="pt-2">
              <RunState run={run} />
            </Timed>
          );
        }
        // The blocks of one stretch of text share the time that it began.
        const continues = row.type === "text" && log.items[index - 2]?.type === "text";
        return (
          <Timed
            key={index}
            offset={continues ? undefined : since(row.at)}
            className={row.type === "text" ? "pt-1.5" : "pt-1"}
          >
            <LogRow item={row} run={run} />
          </Timed>
        );
      }}
    </FollowList>
  );
}

function Request({ run, log: { prompt, agentplane } }: { run: RunDetails; log: LogSnapshot }): ReactNode {
  return (
    <div className={`${COLUMN} pt-5`}>
      {run.failure && (
        <div className="-mt-1.5 mb-4">
          <FailureNote failure={run.failure} />
        </div>
      )}
      <div className="mb-5 border-b pb-5 lg:hidden">
        <RunFacts run={run} />
      </div>
      <h2 className={HEADING}>Request</h2>
      <Markdown text={run.prompt} />
      <div className="mt-2 min-h-6.5">{prompt && <ExactPrompt prompt={prompt} />}</div>
      {agentplane && <AgentPlaneCard {...agentplane} />}
      {run.kind === "round" && <RoundCard runId={run.id} />}
      {run.change && <ChangeCard runId={run.id} change={run.change} />}
      <h2 className={`${HEADING} mt-4 border-t pt-5`}>Timeline</h2>
    </div>
  );
}

interface TimedProps {
  /** Milliseconds since the prompt was sent. */
  offset: number | undefined;
  className: string;
  children: ReactNode;
}

function Timed({ offset, className, children }: TimedProps): ReactNode {
  return (
    <div className={`${COLUMN} flex gap-3`}>
      <span className={`w-17 shrink-0 text-xs leading-4.5 text-muted tabular-nums max-sm:hidden ${className}`}>
        {offset !== undefined && formatDuration(offset)}
      </span>
      <div className="min-w-0 flex-1">{children}</div>
    </div>
  );
}
