import { ChevronsDown, ChevronsUp } from "lucide-react";
import { use, useState, type ReactNode } from "react";
import type { Run } from "../../../../_lib/api";
import { LogRow } from "../../../../_run/log-row";
import { Button, buttonClass } from "../../../../_ui/button";
import { Following } from "../../../../_ui/follow-list";
import { LazyLink } from "../../../../_ui/lazy-link";
import { useWorkspace } from "../../_shell/workspace";
import { advance, endOf, itemAt, latestOf, type Log, withEarlier } from "./stretch";

/** A run's items, with most of a huge one folded away. What waits for an answer is never folded. */
export function LogTail({ log, run }: { log: Log; run: Run }): ReactNode {
  const { base } = useWorkspace();
  const [before, setStretch] = useState(() => latestOf(log));
  const stretch = advance(before, log, use(Following));
  if (stretch !== before) setStretch(stretch);

  const [start, end] = [stretch.start, endOf(stretch.log)];
  const asks = log.openAsks.map((index) => log.skipped + index);
  const places = new Set([...asks, ...Array.from({ length: end - start }, (_, offset) => start + offset)]);

  function row(place: number): ReactNode {
    const item = itemAt(log, place) ?? itemAt(stretch.log, place);
    return item && <LogRow key={place} item={item} run={run} />;
  }
  return (
    <>
      {start > stretch.log.skipped ? (
        <Button size="small" className="my-1.5" onClick={() => setStretch(withEarlier(stretch))}>
          <ChevronsUp /> Show earlier output
        </Button>
      ) : (
        start > 0 && (
          <LazyLink href={`${base}/runs/${run.id}`} className={`${buttonClass({ size: "small" })} my-1.5`}>
            <ChevronsUp /> View the run from its start
          </LazyLink>
        )
      )}
      {[...places].sort((a, b) => a - b).map(row)}
      {end < endOf(log) && (
        <Button size="small" className="my-1.5" onClick={() => setStretch(latestOf(log))}>
          <ChevronsDown /> Show the latest output
        </Button>
      )}
    </>
  );
}
