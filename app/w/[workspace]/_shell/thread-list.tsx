import clsx from "clsx";
import { Archive, Bot, Plus, UserRound, type LucideIcon } from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactElement, ReactNode } from "react";
import { Virtualizer } from "virtua";
import type { Thread } from "../../../_lib/api";
import { loadMoreNearEnd } from "../../../_lib/paging";
import { StatusIcon } from "../../../_run/status";
import { buttonClass } from "../../../_ui/button";
import { LazyLink } from "../../../_ui/lazy-link";
import { THREAD_KINDS } from "../threads/kinds";
import { usePartner } from "../threads/partner";
import { NavLink } from "./nav-link";
import { useThreads } from "./queries";
import { useWorkspace } from "./workspace";

interface Section {
  heading: string;
  link?: { path: string; label: string; Icon: LucideIcon };
}

/** Open threads have no end, so they come last. */
const SECTIONS: [Thread["kind"], Section][] = [
  ["direct", { heading: "Direct messages", link: { path: "direct", label: "New direct message", Icon: Plus } }],
  ["private", { heading: "Private threads" }],
  ["open", { heading: "Threads", link: { path: "archived", label: "Archived threads", Icon: Archive } }],
];

export function ThreadList({ onNavigate }: { onNavigate: () => void }): ReactNode {
  const { base, canWrite } = useWorkspace();
  const query = useThreads();
  const rows = SECTIONS.flatMap(([kind, section]) => {
    const threads = query.data?.filter((thread) => thread.kind === kind) ?? [];
    const shown = threads.length > 0 || kind === "open" || (kind === "direct" && canWrite);
    return shown && query.data ? [section, ...threads] : [];
  });

  function sectionRow({ heading, link }: Section): ReactElement {
    return (
      <div key={heading} className="flex min-h-10 items-center justify-between pt-3 pl-2">
        <h2 className="text-xs font-medium text-muted">{heading}</h2>
        {link && (
          <LazyLink
            href={`${base}/threads/${link.path}`}
            aria-label={link.label}
            title={link.label}
            className={clsx(buttonClass({ variant: "ghost", size: "icon" }), "-outline-offset-2")}
            onClick={onNavigate}
          >
            <link.Icon className="size-3.5 text-muted" />
          </LazyLink>
        )}
      </div>
    );
  }

  return (
    <div
      className="clickable-in-motion mt-1 min-h-0 flex-1 overflow-y-auto px-2.5 pb-2"
      onScroll={loadMoreNearEnd(query)}
    >
      <Virtualizer data={rows}>
        {(row) =>
          "heading" in row ? sectionRow(row) : <ThreadRow key={row.id} thread={row} onNavigate={onNavigate} />
        }
      </Virtualizer>
      {query.data?.length === 0 && <p className="px-2 py-1 text-muted">None yet</p>}
    </div>
  );
}

function ThreadRow({ thread, onNavigate }: { thread: Thread; onNavigate: () => void }): ReactNode {
  const { base } = useWorkspace();
  const { id, kind, title, working, waiting, lastSeq, readSeq } = thread;
  const { person, agent } = usePartner(thread);
  const Icon = (person && UserRound) ?? (agent && Bot) ?? THREAD_KINDS[kind].Icon;
  const href = `${base}/threads/${id}`;
  // The mark would blink on the open thread with each message.
  const unread = usePathname() !== href && readSeq < lastSeq;
  return (
    <NavLink href={href} title={title} onClick={onNavigate}>
      <span className="relative">
        <Icon className="size-3.5 w-4 text-muted" />
        {(person ?? agent)?.online && (
          <span
            role="img"
            aria-label="Online"
            className="absolute -right-0.5 -bottom-0.5 size-1.5 rounded-full bg-good ring-2 ring-canvas"
          />
        )}
      </span>
      <span className={clsx("flex-1 truncate", unread && "font-semibold text-ink")}>{title}</span>
      {working && (
        <span role="img" aria-label={waiting ? "Waiting for an answer" : "An agent is working"}>
          <StatusIcon status={waiting ? "waiting" : "running"} />
        </span>
      )}
      {unread && <span role="img" aria-label="Unread" className="mx-0.75 size-1.5 shrink-0 rounded-full bg-accent" />}
    </NavLink>
  );
}
