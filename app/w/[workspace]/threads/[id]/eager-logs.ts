import type { Run } from "../../../../_lib/api";
import { runStore } from "../../../../_lib/live/live";
import type { Timeline } from "../../../../_lib/live/timeline";

const EAGER_EVENTS = 5000;
/** About what a screen has room for. */
const MESSAGES_IN_VIEW = 12;
const PATIENCE_MS = 150;

/** Whether a run is short enough for its events to be fetched unasked. */
export function isEager({ lastSeq }: Run): boolean {
  return lastSeq <= EAGER_EVENTS;
}

/** Waits a moment for the steps of the runs at the thread's end, which would push the messages about if they came later. */
export async function withLatestLogs(timeline: Timeline): Promise<Timeline> {
  const runs = timeline.messages.slice(-MESSAGES_IN_VIEW).flatMap(({ run }) => run ?? []);
  const logs = runs.filter(isEager).map(({ id, lastSeq }) => runStore.preload(id, lastSeq));
  await Promise.race([Promise.all(logs), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  return timeline;
}
