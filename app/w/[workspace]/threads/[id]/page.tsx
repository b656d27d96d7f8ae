"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { useParams } from "next/navigation";
import { useRef, type ReactNode } from "react";
import { v4 as uuid } from "uuid";
import { api, client, queryClient, type Thread } from "../../../../_lib/api";
import { store } from "../../../../_lib/stored";
import { COLUMN } from "../../../../_ui/column";
import type { FollowListHandle } from "../../../../_ui/follow-list";
import { toastError } from "../../../../_ui/toast";
import { LoadFailure, PageHeader } from "../../_shell/page-frame";
import { useThreads } from "../../_shell/queries";
import { useWorkspace } from "../../_shell/workspace";
import { Composer, useDraftKey } from "../_composer/composer";
import { useOutbox } from "../_composer/outbox";
import { ProjectPicker } from "../_composer/project-picker";
import { Conversation } from "./conversation";
import { useTimeline } from "./use-timeline";

export default function ThreadPage(): ReactNode {
  const { id: threadId } = useParams<{ id: string }>();
  const { me, workspace } = useWorkspace();
  const listed = useThreads().data?.find(({ id }) => id === threadId);
  const thread = useQuery(api.threads.get.queryOptions({ threadId })).data ?? listed;
  const [timeline, loadOlder] = useTimeline(workspace, threadId);
  const outbox = useOutbox(me.user.id, threadId);
  const draftKey = useDraftKey(threadId);
  const list = useRef<FollowListHandle>(null);

  const setProject = useMutation({
    mutationFn: (project: Thread["project"]) =>
      client.threads.update.mutate({ threadId, projectId: project?.id ?? null }),
    onSuccess: () => queryClient.invalidateQueries(api.threads.get.queryFilter({ threadId })),
    onError: toastError,
  });

  function send(text: string): void {
    outbox.send(uuid(), text);
    store(draftKey, "");
    list.current?.follow();
  }

  return (
    <>
      <PageHeader title={thread?.title ?? (timeline.error ? "Thread" : "")} />
      <div className="flex min-h-0 flex-1 flex-col">
        {timeline.data ? (
          <Conversation timeline={timeline.data} outbox={outbox} list={list} onNearStart={loadOlder} />
        ) : (
          <LoadFailure query={timeline} />
        )}
      </div>
      {(timeline.data ?? !timeline.error) && (
        <div className={`${COLUMN} pb-3 md:pb-5`}>
          {/* A message sent before the project is saved would run in the wrong folder. */}
          <Composer draftKey={draftKey} disabled={setProject.isPending} onSend={send}>
            {thread && (
              <ProjectPicker
                project={setProject.isPending ? setProject.variables : thread.project}
                onChange={setProject.mutate}
              />
            )}
          </Composer>
        </div>
      )}
    </>
  );
}
