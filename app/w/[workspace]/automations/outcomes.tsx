import type { RunStatus } from "@muster/connector/protocol";
import { SkipForward } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { formatFullMoment } from "../../../_lib/format";
import { STATUSES, StatusIcon } from "../../../_run/status";
import { Moment } from "../../../_ui/time";
import { useWorkspace } from "../_shell/workspace";

export interface Outcome {
  id: string;
  at: string;
  run: { id: string; status: RunStatus } | null;
  /** In place of its run's status. */
  label?: string;
  skipped?: { message: string; count: number } | null;
}

export function outcomeLabel({ run, label, skipped }: Outcome): string {
  if (run) return label ?? STATUSES[run.status].label;
  if (!skipped) return "Deleted with its thread";
  return skipped.count > 1 ? `Skipped ${skipped.count.toLocaleString("en")} times` : "Skipped";
}

export function OutcomeIcon({ run }: Outcome): ReactNode {
  return run ? <StatusIcon status={run.status} /> : <SkipForward className="size-3.5 text-warn" />;
}

/** A mark for each of the latest outcomes, which come newest first, and the last one in words. */
export function Outcomes({ outcomes }: { outcomes: Outcome[] }): ReactNode {
  const { base } = useWorkspace();
  const [latest] = outcomes;
  if (!latest) return <p className="text-xs leading-6 text-muted">Has not run yet</p>;
  return (
    <div className="flex min-w-0 items-start gap-1 text-xs text-muted">
      <ol aria-label="Latest outcomes" className="-ml-1.25 flex shrink-0">
        {outcomes.toReversed().map((outcome) => {
          const label = `${outcomeLabel(outcome)}, ${formatFullMoment(outcome.at)}. ${outcome.skipped?.message ?? ""}`;
          const mark = { title: label, "aria-label": label, children: <OutcomeIcon {...outcome} /> };
          const box = "flex size-6 items-center justify-center rounded-md";
          return (
            <li key={outcome.id}>
              {outcome.run ? (
                <Link
                  href={`${base}/runs/${outcome.run.id}`}
                  prefetch={false}
                  className={`${box} hover:bg-hover`}
                  {...mark}
                />
              ) : (
                <span role="img" className={box} {...mark} />
              )}
            </li>
          );
        })}
      </ol>
      <p className="min-w-0 py-1">
        {outcomeLabel(latest)} · <Moment at={latest.at} />
        {latest.skipped && ` · ${latest.skipped.message}`}
      </p>
    </div>
  );
}
