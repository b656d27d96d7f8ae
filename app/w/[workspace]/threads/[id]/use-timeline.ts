import { LIVE_STATUSES } from "@muster/connector/protocol";
import { useMutation, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useEffect } from "react";
import { client, queryClient } from "../../../../_lib/api";
import { connection, revisions } from "../../../../_lib/live/live";
import { readTimeline, readTimelineFrom, timelineKey, withOlder } from "../../../../_lib/live/timeline";
import type { Timeline, TimelineSource } from "../../../../_lib/live/timeline";
import { toastError } from "../../../../_ui/toast";

const MAX_LIVE_RUNS = 500;

/** A thread from its end, or from the message numbered `from`. */
export function useTimeline(
  workspace: string,
  threadId: string,
  from?: number,
): [UseQueryResult<Timeline>, loadOlder: () => void] {
  const queryKey = from ? [...timelineKey(threadId), from] : timelineKey(threadId);
  const known = (): Timeline | undefined => queryClient.getQueryData(queryKey);
  useEffect(() => connection.watch({ kind: "thread", id: threadId }), [threadId]);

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
      return from && !known() ? readTimelineFrom(source, from) : readTimeline(source);
    },
  });

  const older = useMutation({
    mutationFn: (cursor: number) => client.messages.list.query({ threadId, cursor }),
    onSuccess: (page, cursor) =>
      queryClient.setQueryData<Timeline>(queryKey, (now) => now && withOlder(now, cursor, page)),
    onError: toastError,
  });

  function loadOlder(): void {
    const cursor = known()?.older;
    if (cursor && !older.isPending) older.mutate(cursor);
  }
  return [query, loadOlder];
}
