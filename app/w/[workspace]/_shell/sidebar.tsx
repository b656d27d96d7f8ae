import { Search, SquarePen } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "../../../_ui/button";
import { LazyLink } from "../../../_ui/lazy-link";
import { InboxBadge } from "../inbox/count";
import { NAV_ROW, NavLink } from "./nav-link";
import { SECTIONS } from "./sections";
import { ThreadList } from "./thread-list";
import { useWorkspace } from "./workspace";
import { WorkspaceMenu } from "./workspace-menu";

interface SidebarProps {
  onNavigate: () => void;
  onOpenPalette: () => void;
}

export function Sidebar({ onNavigate, onOpenPalette }: SidebarProps): ReactNode {
  const { base } = useWorkspace();
  return (
    <nav aria-label="Workspace" className="flex h-full flex-col pt-2">
      <div className="flex h-12 shrink-0 items-center justify-between gap-2 px-2.5">
        <WorkspaceMenu />
        <LazyLink
          href={`${base}/threads/new`}
          soon
          aria-label="New thread"
          title="New thread"
          className={buttonClass({ size: "icon" })}
          onClick={onNavigate}
        >
          <SquarePen className="size-3.5" />
        </LazyLink>
      </div>
      <div className="space-y-px px-2.5 font-medium">
        <button type="button" className={NAV_ROW} aria-keyshortcuts="Control+K Meta+K" onClick={onOpenPalette}>
          <Search className="text-muted" /> Search
          <kbd aria-hidden className="ml-auto font-sans text-xs font-normal text-muted max-md:hidden">
            {navigator.userAgent.includes("Mac") ? "⌘K" : "Ctrl K"}
          </kbd>
        </button>
        {SECTIONS.map(({ path, label, Icon }) => (
          <NavLink key={path} href={`${base}/${path}`} soon onClick={onNavigate}>
            <Icon className="text-muted" /> {label}
            {path === "inbox" && <InboxBadge />}
          </NavLink>
        ))}
      </div>
      <ThreadList onNavigate={onNavigate} />
    </nav>
  );
}
