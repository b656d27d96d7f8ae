import { LIVE_STATUSES } from "@muster/connector/protocol";
import { useMutation, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useEffect } from "react";
import { client, queryClient } from "../../../../_lib/api";
import { connection, refresh, revisions } from "../../../../_lib/live/live";
import { lastSeqOf, rangeFrom, readTimeline, readTimelineFrom, timelineKey } from "../../../../_lib/live/timeline";
import { trimmed, withNewer, withOlder, type Timeline, type TimelineSource } from "../../../../_lib/live/timeline";
import { toastError } from "../../../../_ui/toast";
import { withLatestLogs } from "./eager-logs";
import { showLatest } from "./message-link";

const MAX_LIVE_RUNS = 500;

export interface Paging {
  onNearStart: () => void;
  onNearEnd: () => void;
  /** Leaves a link, or a stretch that stops short, for the thread's end. */
  toLatest: () => void;
}

/** A thread from its end, or from the message numbered `from`. */
export function useTimeline(workspace: string, threadId: string, from?: number): [UseQueryResult<Timeline>, Paging] {
  const queryKey = from ? [...timelineKey(threadId), from] : timelineKey(threadId);
  const known = (): Timeline | undefined => queryClient.getQueryData(queryKey);
  useEffect(() => connection.watch({ kind: "thread", id: threadId }), [threadId]);
  // The thread opens at its end the next time.
  useEffect(
    () => () => {
      const queryKey = timelineKey(threadId);
      if (queryClient.getQueryData<Timeline>(queryKey)?.detached) queryClient.removeQueries({ queryKey, exact: true });
    },
    [threadId, from],
  );

  const query = useQuery({
    queryKey,
    // Messages keep their identity as it is, and comparing a long history would cost more than it saves.
    structuralSharing: false,
    // A link must find its message at the top each time.
    ...(from && { gcTime: 0 }),
    queryFn() {
      const source: TimelineSource = {
        known,
        revisedSeqs: revisions.filter((revision) => (revision.threadId ?? threadId) === threadId).map(({ seq }) => seq),
        messages: (range) => client.messages.list.query({ threadId, ...range }),
        async liveRuns() {
          const live = { workspace, threadId, status: [...LIVE_STATUSES], limit: MAX_LIVE_RUNS };
          return (await client.runs.list.query(live)).items;
        },
      };
      if (known()) return readTimeline(source);
      return from ? readTimelineFrom(source, from) : readTimeline(source).then(withLatestLogs);
    },
  });

  function change(how: (timeline: Timeline) => Timeline): void {
    const now = known();
    const next = now && how(now);
    if (next !== now) queryClient.setQueryData(queryKey, next);
  }

  async function loadOlder(cursor: number): Promise<void> {
    const page = await client.messages.list.query({ threadId, cursor });
    change((now) => withOlder(now, cursor, page));
  }

  async function loadNewer(afterSeq: number): Promise<void> {
    const page = await client.messages.list.query({ threadId, ...rangeFrom(afterSeq + 1) });
    change((now) => withNewer(now, afterSeq, page));
    if (!known()?.detached) void refresh(queryKey);
  }

  // One at a time, and trimming first: the list keeps the reader's place only while one of its ends changes.
  const loading = useMutation({ mutationFn: (load: () => Promise<void>) => load(), onError: toastError });
  const paging: Paging = {
    onNearStart() {
      const cursor = known()?.older;
      if (!cursor || loading.isPending) return;
      change((now) => trimmed(now, "end"));
      loading.mutate(() => loadOlder(cursor));
    },
    onNearEnd() {
      if (loading.isPending) return;
      change((now) => trimmed(now, "start"));
      if (known()?.detached) loading.mutate(() => loadNewer(lastSeqOf(known())));
    },
    toLatest() {
      if (from) showLatest();
      else if (known()?.detached) void queryClient.resetQueries({ queryKey, exact: true });
    },
  };
  return [query, paging];
}
