import { Info, MessagesSquare } from "lucide-react";
import { useMemo, type ReactNode, type RefObject } from "react";
import type { Timeline } from "../../../../_lib/live/timeline";
import { StopButton } from "../../../../_run/controls";
import { COLUMN } from "../../../../_ui/column";
import { Empty } from "../../../../_ui/empty";
import { FollowList, type FollowListHandle } from "../../../../_ui/follow-list";
import { useWorkspace } from "../../_shell/workspace";
import type { Outbox } from "../_composer/outbox";
import { AgentTurn } from "./agent-turn";
import { PersonTurn } from "./person-turn";
import { buildRows, type Row } from "./rows";

interface ConversationProps {
  timeline: Timeline;
  outbox: Outbox;
  list: RefObject<FollowListHandle | null>;
  onNearStart: () => void;
}

export function Conversation({ timeline, outbox, list, onNearStart }: ConversationProps): ReactNode {
  const { user } = useWorkspace().me;
  const rows = useMemo(() => buildRows(timeline, outbox.unsent, user), [timeline, outbox.unsent, user]);
  if (rows.length === 0) {
    return (
      <Empty icon={MessagesSquare} title="No messages yet">
        Write the first one, and mention an agent with @ to bring it in.
      </Empty>
    );
  }

  const [working, ...others] = timeline.liveRuns.filter(({ status }) => status !== "queued");

  function content(row: Row): ReactNode {
    switch (row.type) {
      case "run":
        return <AgentTurn run={row.run} reply={row.reply} onRetried={() => list.current?.follow()} />;
      case "person":
        return <PersonTurn row={row} outbox={outbox} />;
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
      startAtEnd
      onNearStart={onNearStart}
      whileAway={working && others.length === 0 && <StopButton run={working} />}
    >
      {(row) => (
        <div key={row.key} className={COLUMN}>
          {content(row)}
        </div>
      )}
    </FollowList>
  );
}
