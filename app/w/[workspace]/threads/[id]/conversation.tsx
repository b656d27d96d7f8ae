import clsx from "clsx";
import { Info, MessagesSquare } from "lucide-react";
import { useEffect, useEffectEvent, useMemo, useRef, type ReactNode, type RefObject } from "react";
import { lastSeqOf, type Timeline } from "../../../../_lib/live/timeline";
import { StopButton } from "../../../../_run/controls";
import { COLUMN } from "../../../../_ui/column";
import { Empty } from "../../../../_ui/empty";
import { FollowList, type FollowListHandle } from "../../../../_ui/follow-list";
import { useWorkspace } from "../../_shell/workspace";
import type { Outbox } from "../_composer/outbox";
import { AgentTurn } from "./agent-turn";
import type { OnReply } from "./message-actions";
import { ReadMark } from "./read-mark";
import { buildRows, type Row } from "./rows";
import { SaidTurn } from "./said-turn";
import type { Paging } from "./use-timeline";

interface ConversationProps {
  threadId: string;
  timeline: Timeline;
  /** The message that a link led to, with which the timeline begins at first. */
  linkedSeq: number | undefined;
  unreadSeq: number | undefined;
  /** What to say while there are no messages. */
  hint: string | undefined;
  outbox: Outbox;
  list: RefObject<FollowListHandle | null>;
  paging: Paging;
  onReply: OnReply;
}

export function Conversation(props: ConversationProps): ReactNode {
  const { threadId, timeline, linkedSeq, unreadSeq, hint, outbox, list, paging, onReply } = props;
  const { user } = useWorkspace().me;
  const rows = useMemo(
    () => buildRows(timeline, outbox.unsent, user, unreadSeq),
    [timeline, outbox.unsent, user, unreadSeq],
  );
  const lastSeq = lastSeqOf(timeline);
  const linkFound = linkedSeq !== undefined && linkedSeq <= lastSeq;

  // The linked message starts at the top, keeps its place while what led to it is added, and then makes room for it.
  const linked = useRef<HTMLDivElement>(null);
  const linkIsFirst = linkFound && timeline.older === linkedSeq;
  const loadOlder = useEffectEvent(paging.onNearStart);
  useEffect(() => {
    if (linkIsFirst) return loadOlder();
    const frame = requestAnimationFrame(() => linked.current?.scrollIntoView({ block: "start" }));
    return () => cancelAnimationFrame(frame);
  }, [linkIsFirst]);

  if (rows.length === 0) {
    return (
      <Empty icon={MessagesSquare} title="No messages yet">
        {hint}
      </Empty>
    );
  }

  const [working, ...others] = timeline.liveRuns.filter(({ status }) => status !== "queued");

  function content(row: Row): ReactNode {
    switch (row.type) {
      case "run":
        return (
          <AgentTurn run={row.run} message={row.message} onReply={onReply} onRetried={() => list.current?.follow()} />
        );
      case "said":
        return <SaidTurn row={row} outbox={outbox} onReply={onReply} />;
      case "note":
        return (
          <p className="flex gap-3 pt-3 wrap-anywhere text-muted">
            <Info className="mx-1.5 mt-0.5" /> {row.text}
          </p>
        );
    }
  }

  return (
    <FollowList
      ref={list}
      label="Messages"
      rows={rows}
      firstKey={rows[0]?.key}
      startAtEnd={!linkFound}
      onNearStart={paging.onNearStart}
      onNearEnd={paging.onNearEnd}
      onJumpPastEnd={timeline.detached ? paging.toLatest : undefined}
      whileAway={working && others.length === 0 && <StopButton run={working} />}
    >
      {(row, index) => {
        const isLinked = linkFound && row.message?.seq === linkedSeq;
        return (
          <div key={row.key} className={COLUMN}>
            {row.firstUnread && index > 0 && (
              <div
                role="separator"
                aria-label="New messages"
                className="flex items-center gap-2 pt-3 text-xs font-medium text-accent-ink"
              >
                <span className="flex-1 border-t border-accent/50" /> New
              </div>
            )}
            <div
              ref={isLinked ? linked : undefined}
              aria-current={isLinked || undefined}
              className={clsx(
                isLinked && "-mx-2 mt-1 scroll-mt-[25dvh] rounded-lg bg-accent/8 px-2 pb-1 ring-1 ring-accent/30",
              )}
            >
              {content(row)}
            </div>
            {index === rows.length - 1 && !timeline.detached && <ReadMark threadId={threadId} seq={lastSeq} />}
          </div>
        );
      }}
    </FollowList>
  );
}
