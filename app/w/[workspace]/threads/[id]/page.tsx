"use client";

import { useQuery } from "@tanstack/react-query";
import { Lock, SlidersHorizontal } from "lucide-react";
import { useParams } from "next/navigation";
import { useRef, useState, type ReactNode } from "react";
import { api, type Message, type Thread } from "../../../../_lib/api";
import { errorCode } from "../../../../_lib/errors";
import { IconButton } from "../../../../_ui/button";
import { COLUMN } from "../../../../_ui/column";
import type { FollowListHandle } from "../../../../_ui/follow-list";
import { onDemand } from "../../../../_ui/on-demand";
import { LoadFailure, Missing, PageHeader } from "../../_shell/page-frame";
import { useThreads } from "../../_shell/queries";
import { useWorkspace } from "../../_shell/workspace";
import { useOutbox } from "../_composer/outbox";
import { Conversation } from "./conversation";
import { useLinkedSeq } from "./message-link";
import { ReadOnly } from "./read-only";
import { ThreadBadge } from "./thread-badge";
import { ThreadBranch } from "./thread-branch";
import { ThreadComposer } from "./thread-composer";
import { useTimeline } from "./use-timeline";

const DetailsDialog = onDemand(() => import("../_details/details-dialog"));

function invitation({ kind, title }: Thread): string {
  if (kind === "direct") return `This is between you and ${title}.`;
  return "Write the first one, and mention an agent with @ to bring it in.";
}

export default function ThreadPage(): ReactNode {
  const { id: threadId } = useParams<{ id: string }>();
  const { me, workspace, canWrite } = useWorkspace();
  const linkedSeq = useLinkedSeq();
  const listed = useThreads().data?.find(({ id }) => id === threadId);
  const details = useQuery(api.threads.get.queryOptions({ threadId }));
  const thread = details.data ?? listed;
  const [timeline, paging] = useTimeline(workspace, threadId, linkedSeq);
  const outbox = useOutbox(me.user.id, threadId);
  const list = useRef<FollowListHandle>(null);
  const [replyTo, setReplyTo] = useState<Message>();
  const [showsDetails, setShowsDetails] = useState(false);

  // The list hears of every message, so its numbers are the fresher ones.
  const marks = listed ?? thread;
  const [arrival, setArrival] = useState(marks);
  if (marks && !arrival) setArrival(marks);

  if (details.data && errorCode(details.error) === "NOT_FOUND") {
    return (
      <>
        <PageHeader title="Thread" />
        <Missing icon={Lock} title="This thread is no longer here">
          It was deleted, or you are no longer one of its members.
        </Missing>
      </>
    );
  }

  const writable = canWrite && !thread?.archivedAt;
  return (
    <>
      <PageHeader title={thread?.title ?? (timeline.error ? "Thread" : "")}>
        {details.data && <ThreadBranch thread={details.data} />}
        {details.data && <ThreadBadge thread={details.data} />}
        {thread && <IconButton icon={SlidersHorizontal} label="Thread details" onClick={() => setShowsDetails(true)} />}
      </PageHeader>
      <div className="flex min-h-0 flex-1 flex-col">
        {timeline.data && arrival ? (
          <Conversation
            key={linkedSeq}
            threadId={threadId}
            linkedSeq={linkedSeq}
            outbox={outbox}
            list={list}
            paging={paging}
            timeline={timeline.data}
            unreadSeq={arrival.readSeq < arrival.lastSeq ? arrival.readSeq + 1 : undefined}
            hint={writable ? invitation(arrival) : undefined}
            onReply={writable ? setReplyTo : undefined}
          />
        ) : (
          <LoadFailure query={timeline.error ? timeline : details} />
        )}
      </div>
      {(timeline.data ?? !timeline.error) && (
        <div className={COLUMN}>
          {writable ? (
            <ThreadComposer
              threadId={threadId}
              replyTo={replyTo}
              thread={details.data}
              liveRuns={timeline.data?.liveRuns ?? []}
              onCancelReply={() => setReplyTo(undefined)}
              onSend={(draft) => {
                outbox.send(draft);
                setReplyTo(undefined);
                paging.toLatest();
                list.current?.follow();
              }}
            />
          ) : (
            <ReadOnly threadId={threadId} />
          )}
        </div>
      )}
      {showsDetails && details.data && <DetailsDialog thread={details.data} onClose={() => setShowsDetails(false)} />}
    </>
  );
}
