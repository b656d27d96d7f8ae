import type { Progress } from "@muster/connector/protocol";
import type { ReactNode } from "react";

export function ProgressBar({ progress: { label, done, total } }: { progress: Progress }): ReactNode {
  return (
    <div role="progressbar" aria-label={label} aria-valuenow={done} aria-valuemax={total} className="pt-0.75 pb-2">
      <p className="mb-1 flex justify-between gap-3">
        <span className="truncate">{label}</span>
        <span className="shrink-0 text-muted tabular-nums">
          {done.toLocaleString("en")} of {total.toLocaleString("en")}
        </span>
      </p>
      <div className="h-1 overflow-hidden rounded-full bg-active">
        <div
          className="h-full bg-accent transition-[width]"
          style={{ width: `${(100 * done) / Math.max(1, total)}%` }}
        />
      </div>
    </div>
  );
}
