import { useEffect } from "react";
import type { Run } from "../api";
import { useSignal } from "../use-signal";
import { connection, runStore } from "./live";
import type { LogSnapshot } from "./run-log";

/** A run's events so far. Unless `wanted`, only those that this tab has already. */
export function useRunLog({ id, lastSeq }: Run, wanted = true): LogSnapshot {
  const log = useSignal(runStore.view(id));
  const incomplete = wanted && !log.end;

  useEffect(() => {
    if (incomplete) void runStore.catchUp(id, lastSeq);
  }, [id, lastSeq, incomplete]);
  // Also for a run that has ended: the heartbeat then makes up for a read that failed.
  useEffect(() => (incomplete ? connection.watch({ kind: "run", id }) : undefined), [id, incomplete]);
  return log;
}
