import { Hash } from "lucide-react";
import type { ReactNode } from "react";
import { Virtualizer } from "virtua";
import { loadMoreNearEnd } from "../../../_lib/paging";
import { StatusIcon } from "../../../_run/status";
import { NavLink } from "./nav-link";
import { useThreads } from "./queries";
import { useWorkspace } from "./workspace";

export function ThreadList({ onNavigate }: { onNavigate: () => void }): ReactNode {
  const { base } = useWorkspace();
  const query = useThreads();
  const threads = query.data;
  return (
    <>
      <h2 className="mt-5 mb-1 px-4.5 text-xs font-medium text-muted">Threads</h2>
      <div className="min-h-0 flex-1 overflow-y-auto px-2.5 pb-2" onScroll={loadMoreNearEnd(query)}>
        {threads?.length === 0 && <p className="px-2 py-1 text-muted">None yet</p>}
        <Virtualizer data={threads ?? []}>
          {({ id, title, working, waiting }) => (
            <NavLink key={id} href={`${base}/threads/${id}`} prefetch={false} title={title} onClick={onNavigate}>
              <Hash className="size-3.5 w-4 text-muted" />
              <span className="flex-1 truncate">{title}</span>
              {working && (
                <span role="img" aria-label={waiting ? "Waiting for an answer" : "An agent is working"}>
                  <StatusIcon status={waiting ? "waiting" : "running"} />
                </span>
              )}
            </NavLink>
          )}
        </Virtualizer>
      </div>
    </>
  );
}
