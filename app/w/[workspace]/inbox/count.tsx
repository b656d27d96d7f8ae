import { useMutation, useQuery } from "@tanstack/react-query";
import { useParams, usePathname } from "next/navigation";
import { useEffect, useSyncExternalStore, type ReactNode } from "react";
import { api } from "../../../_lib/api";
import { useWorkspace } from "../_shell/workspace";

function onVisibilityChange(notify: () => void): () => void {
  document.addEventListener("visibilitychange", notify);
  return () => document.removeEventListener("visibilitychange", notify);
}

/** The id of the thread or run that the person is looking at. */
function usePlaceInView(): string | undefined {
  const { id } = useParams<{ id?: string }>();
  return useSyncExternalStore(onVisibilityChange, () => document.hidden) ? undefined : id;
}

/** How much waits for the person, leaving out the news that is on their screen. Empty if nothing does. */
export function useInboxCount(): string {
  const { workspace } = useWorkspace();
  const inView = usePlaceInView();
  const { waiting = 0, unread = {} } = useQuery(api.inbox.count.queryOptions({ workspace })).data ?? {};
  const count = Object.entries(unread).reduce((sum, [id, more]) => (id === inView ? sum : sum + more), waiting);
  if (count === 0) return "";
  return count > 99 ? "99+" : String(count);
}

/** Looking at a run's page reads the news of its end. A thread's news is read with the thread. */
function useRunSeen(): void {
  const { workspace, base } = useWorkspace();
  const inView = usePlaceInView();
  const runId = usePathname().startsWith(`${base}/runs/`) ? inView : undefined;
  const unread = useQuery(api.inbox.count.queryOptions({ workspace })).data?.unread[runId ?? ""];
  const { mutate } = useMutation(api.inbox.markRead.mutationOptions());
  useEffect(() => {
    if (unread) mutate({ workspace, runId });
  }, [mutate, workspace, runId, unread]);
}

export function InboxBadge(): ReactNode {
  useRunSeen();
  const count = useInboxCount();
  if (!count) return null;
  return (
    <span className="ml-auto min-w-4.5 rounded-full bg-accent px-1.5 text-center text-[0.6875rem] leading-4.5 text-white tabular-nums">
      {count}
    </span>
  );
}
