import { LIVE_STATUSES } from "@muster/connector/protocol";
import { useMutation, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useEffect } from "react";
import { client, queryClient } from "../../../../_lib/api";
import { connection } from "../../../../_lib/live/live";
import { readTimeline, timelineKey, withOlder, type Timeline } from "../../../../_lib/live/timeline";
import { toastError } from "../../../../_ui/toast";

const MAX_LIVE_RUNS = 500;

export function useTimeline(workspace: string, threadId: string): [UseQueryResult<Timeline>, loadOlder: () => void] {
  const queryKey = timelineKey(threadId);
  const known = (): Timeline | undefined => queryClient.getQueryData(queryKey);
  useEffect(() => connection.watch({ kind: "thread", id: threadId }), [threadId]);

  const query = useQuery({
    queryKey,
    // Messages keep their identity as it is, and comparing a long history would cost more than it saves.
    structuralSharing: false,
    queryFn: () =>
      readTimeline({
        known,
        messages: (afterSeq) => client.messages.list.query({ threadId, afterSeq }),
        liveRuns: async () => {
          const live = { workspace, threadId, status: [...LIVE_STATUSES], limit: MAX_LIVE_RUNS };
          return (await client.runs.list.query(live)).items;
        },
      }),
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
