import type { ReactNode } from "react";
import { formatFullMoment, formatMoment, formatTimer } from "../_lib/format";
import { useNow } from "../_lib/use-now";

export function Moment({ at }: { at: string }): ReactNode {
  const now = useNow(600_000);
  return (
    <time dateTime={at} title={formatFullMoment(at)} className="whitespace-nowrap">
      {formatMoment(at, now)}
    </time>
  );
}

export function Elapsed({ since }: { since: string }): ReactNode {
  const now = useNow(1000);
  return <span className="tabular-nums">{formatTimer(now - Date.parse(since))}</span>;
}
