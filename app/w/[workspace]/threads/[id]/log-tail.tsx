import { ChevronsUp } from "lucide-react";
import { use, useState, type ReactNode } from "react";
import type { Run } from "../../../../_lib/api";
import type { LogItem } from "../../../../_lib/live/run-log";
import { LogRow } from "../../../../_run/log-row";
import { Button } from "../../../../_ui/button";
import { Following } from "../../../../_ui/follow-list";

const SHOWN_ITEMS = 200;
const SHOWN_CHARS = 40_000;

/** Where the stretch begins that ends at `end` and is as long as can be shown at once. */
function stretchStart(items: readonly LogItem[], end: number): number {
  let start = end;
  for (let chars = 0; start > 0 && end - start < SHOWN_ITEMS && chars < SHOWN_CHARS; start--) {
    const item = items[start - 1];
    if (item?.type === "text") chars += item.text.length;
  }
  return start;
}

interface LogTailProps {
  items: readonly LogItem[];
  openAsks: readonly number[];
  run: Run;
}

/** A run's items, with the start of a huge one folded away. What waits for an answer is never folded. */
export function LogTail({ items, openAsks, run }: LogTailProps): ReactNode {
  const following = use(Following);
  const tail = stretchStart(items, items.length);
  const [fold, setFold] = useState({ start: tail, byReader: false });
  if (following && !fold.byReader && fold.start !== tail) setFold({ start: tail, byReader: false });

  const start = Math.min(fold.start, tail);
  const shown = [
    ...openAsks.filter((index) => index < start),
    ...Array.from({ length: items.length - start }, (_, offset) => start + offset),
  ];
  return (
    <>
      {start > 0 && (
        <Button
          size="small"
          className="my-1.5"
          onClick={() => setFold({ start: stretchStart(items, start), byReader: true })}
        >
          <ChevronsUp /> Show earlier output
        </Button>
      )}
      {shown.map((index) => items[index] && <LogRow key={index} item={items[index]} run={run} />)}
    </>
  );
}
