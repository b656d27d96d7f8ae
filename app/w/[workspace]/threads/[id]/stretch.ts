import type { LogItem, LogSnapshot } from "../../../../_lib/live/run-log";

const SHOWN_ITEMS = 100;
const SHOWN_CHARS = 40_000;

export type Log = Pick<LogSnapshot, "items" | "skipped" | "openAsks">;

/** The part of a run that a thread shows: `log` from `start` on. Places count from the run's first item. */
export interface Stretch {
  log: Log;
  start: number;
  /** Where the log ended when the reader last followed it. */
  seenEnd: number;
  /** The reader has asked for more than the latest. */
  unfolded: boolean;
}

export function itemAt({ items, skipped }: Log, place: number): LogItem | undefined {
  return items[place - skipped];
}

export function endOf({ items, skipped }: Log): number {
  return skipped + items.length;
}

/** Where as much begins as can be shown at once before `end`. */
function startBefore(log: Log, end: number): number {
  let start = end;
  for (let chars = 0; start > log.skipped && end - start < SHOWN_ITEMS && chars < SHOWN_CHARS; start--) {
    const item = itemAt(log, start - 1);
    if (item?.type === "text") chars += item.text.length;
  }
  return start;
}

export function latestOf(log: Log): Stretch {
  return { log, start: startBefore(log, endOf(log)), seenEnd: endOf(log), unfolded: false };
}

export function withEarlier(stretch: Stretch): Stretch {
  return { ...stretch, start: startBefore(stretch.log, stretch.start), unfolded: true };
}

/** Moves on with the log. For a reader who has scrolled away it keeps its start, and stops growing at twice its size. */
export function advance(stretch: Stretch, log: Log, following: boolean): Stretch {
  const latest = latestOf(log);
  const outrun = latest.start > stretch.seenEnd;
  if (following && (outrun || !stretch.unfolded)) {
    return stretch.log === log && stretch.start === latest.start ? stretch : latest;
  }
  return outrun || stretch.log === log ? stretch : { ...stretch, log };
}
