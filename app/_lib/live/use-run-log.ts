import { startTransition, useEffect, useState } from "react";
import type { Run } from "../api";
import { connection, runStore } from "./live";
import type { LogSnapshot } from "./run-log";

/** A run's latest events. Unless `wanted`, only those that this tab has already. Key the caller by the run. */
export function useRunLog({ id, lastSeq }: Run, wanted = true): LogSnapshot {
  const [log, setLog] = useState(runStore.view(id).get);
  useEffect(() => {
    const view = runStore.view(id);
    // As a transition, so that React renders a flood of output in slices and lets keys and the wheel go first.
    const show = (): void => startTransition(() => setLog(view.get()));
    show();
    return view.subscribe(show);
  }, [id]);
  const incomplete = wanted && !log.end;

  useEffect(() => {
    if (incomplete) void runStore.catchUp(id, lastSeq);
  }, [id, lastSeq, incomplete]);
  // Also for a run that has ended: the heartbeat then makes up for a read that failed.
  useEffect(() => (incomplete ? connection.watch({ kind: "run", id }) : undefined), [id, incomplete]);
  return log;
}

/** All of a run's events. */
export function useWholeRunLog(run: Run): LogSnapshot {
  const log = useRunLog(run);
  useEffect(() => runStore.keepWhole(run.id), [run.id]);
  return log;
}
