import { useMutation, useQuery } from "@tanstack/react-query";
import { useParams, usePathname } from "next/navigation";
import { useEffect, useSyncExternalStore, type ReactNode } from "react";
import { api } from "../../../_lib/api";
import { useWorkspace } from "../_shell/workspace";

function onVisibilityChange(notify: () => void): () => void {
  document.addEventListener("visibilitychange", notify);
  return () => document.removeEventListener("visibilitychange", notify);
}

/** The id of the thread, run or autopilot that the person is looking at. */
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

/** Looking at a run's or an autopilot's page reads its news. A thread's news is read with the thread. */
function usePlaceSeen(): void {
  const { workspace, base } = useWorkspace();
  const inView = usePlaceInView();
  const path = usePathname();
  const placeId = ["runs", "automations"].some((section) => path.startsWith(`${base}/${section}/`))
    ? inView
    : undefined;
  const unread = useQuery(api.inbox.count.queryOptions({ workspace })).data?.unread[placeId ?? ""];
  const { mutate } = useMutation(api.inbox.markRead.mutationOptions());
  useEffect(() => {
    if (unread) mutate({ workspace, placeId });
  }, [mutate, workspace, placeId, unread]);
}

export function InboxBadge(): ReactNode {
  usePlaceSeen();
  const count = useInboxCount();
  if (!count) return null;
  return (
    <span className="ml-auto min-w-4.5 rounded-full bg-accent px-1.5 text-center text-[0.6875rem] leading-4.5 text-white tabular-nums">
      {count}
    </span>
  );
}
