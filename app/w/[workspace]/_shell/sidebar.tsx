import clsx from "clsx";
import { Hash, Search, SquarePen } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ComponentProps, ReactNode } from "react";
import { Virtualizer } from "virtua";
import { loadMoreNearEnd } from "../../../_lib/paging";
import { StatusIcon } from "../../../_run/status";
import { buttonClass } from "../../../_ui/button";
import { useThreads } from "./queries";
import { SECTIONS } from "./sections";
import { useWorkspace } from "./workspace";
import { WorkspaceMenu } from "./workspace-menu";

const ROW =
  "flex h-7.5 w-full items-center gap-2 rounded-md px-2 text-soft -outline-offset-2 hover:bg-hover pointer-coarse:h-10";

interface SidebarProps {
  onNavigate: () => void;
  onOpenPalette: () => void;
}

export function Sidebar({ onNavigate, onOpenPalette }: SidebarProps): ReactNode {
  const { base } = useWorkspace();
  const query = useThreads();
  const threads = query.data;
  return (
    <nav aria-label="Workspace" className="flex h-full flex-col pt-2">
      <div className="flex h-12 shrink-0 items-center justify-between gap-2 px-2.5">
        <WorkspaceMenu />
        <Link
          href={`${base}/threads/new`}
          prefetch
          aria-label="New thread"
          title="New thread"
          className={buttonClass({ size: "icon" })}
          onClick={onNavigate}
        >
          <SquarePen className="size-3.5" />
        </Link>
      </div>
      <div className="space-y-px px-2.5 font-medium">
        <button type="button" className={ROW} aria-keyshortcuts="Control+K Meta+K" onClick={onOpenPalette}>
          <Search className="text-muted" /> Go to…
          <kbd aria-hidden className="ml-auto font-sans text-xs font-normal text-muted max-md:hidden">
            {navigator.userAgent.includes("Mac") ? "⌘K" : "Ctrl K"}
          </kbd>
        </button>
        {SECTIONS.map(({ path, label, Icon }) => (
          <NavLink key={path} href={`${base}/${path}`} prefetch onClick={onNavigate}>
            <Icon className="text-muted" /> {label}
          </NavLink>
        ))}
      </div>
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
    </nav>
  );
}

function NavLink(props: ComponentProps<typeof Link> & { href: string }): ReactNode {
  const current = usePathname().startsWith(props.href);
  return (
    <Link
      aria-current={current ? "page" : undefined}
      className={clsx(ROW, current && "bg-active! text-ink!")}
      {...props}
    />
  );
}
