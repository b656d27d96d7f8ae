import { useMutation } from "@tanstack/react-query";
import { CornerUpLeft, Hourglass, X } from "lucide-react";
import type { ReactNode } from "react";
import { v4 as uuid } from "uuid";
import {
  api,
  client,
  type Message,
  queryClient,
  type Run,
  type Thread,
  type ThreadDetails,
} from "../../../../_lib/api";
import { store, useStored } from "../../../../_lib/stored";
import { Button, IconButton } from "../../../../_ui/button";
import { toastError } from "../../../../_ui/toast";
import { useAgents } from "../../_shell/queries";
import { Composer, useDraftKey } from "../_composer/composer";
import { agentsAddressed } from "../_composer/mention";
import type { Draft } from "../_composer/outbox";
import { ProjectPicker } from "../_composer/project-picker";
import { useUploads } from "../_composer/use-uploads";
import { Typists, useSayTyping } from "./typing";

const STRIP = "flex min-h-9 items-center gap-2 border-b py-1 pr-2 pl-3.5 text-xs text-muted [&>svg]:size-3.5";
const EXCERPT_CHARS = 140;

interface ThreadComposerProps {
  threadId: string;
  thread: ThreadDetails | undefined;
  liveRuns: Run[];
  replyTo: Message | undefined;
  onCancelReply: () => void;
  onSend: (draft: Draft) => void;
}

export function ThreadComposer({
  threadId,
  thread,
  liveRuns,
  replyTo,
  onCancelReply,
  onSend,
}: ThreadComposerProps): ReactNode {
  const draftKey = useDraftKey(threadId);
  const text = useStored(draftKey);
  const agents = useAgents().data ?? [];
  const uploads = useUploads(threadId, { atOnce: true });
  const sayTyping = useSayTyping(threadId);

  const setProject = useMutation({
    mutationFn: (project: Thread["project"]) =>
      client.threads.update.mutate({ threadId, projectId: project?.id ?? null }),
    onSuccess: () => queryClient.invalidateQueries(api.threads.get.queryFilter({ threadId })),
    onError: toastError,
  });

  const quoted = replyTo && {
    id: replyTo.id,
    seq: replyTo.seq,
    author: (replyTo.user ?? replyTo.agent)?.name ?? "",
    excerpt: replyTo.text.slice(0, EXCERPT_CHARS),
  };
  const listening = thread?.agents.filter(({ mode }) => mode === "all").map(({ agentId }) => agentId) ?? [];
  const addressed = agentsAddressed(text, agents, replyTo?.agent?.id, listening);
  const busy = liveRuns.find(({ agent, status }) => status !== "queued" && addressed.includes(agent.id));
  const listener = agents.find(({ id, canUse }) => canUse && listening.includes(id));

  function send(interrupt: boolean): void {
    onSend({ id: uuid(), text, files: uploads.stored, replyTo: quoted, interrupt });
    store(draftKey, "");
    uploads.clear();
  }

  const strips = (sendable: boolean): ReactNode => (
    <>
      {quoted && (
        <div className={STRIP}>
          <CornerUpLeft />
          <p className="min-w-0 flex-1 truncate">
            Replying to <span className="font-medium text-ink">{quoted.author}</span> {quoted.excerpt}
          </p>
          <IconButton icon={X} label="Cancel the reply" onClick={onCancelReply} />
        </div>
      )}
      {busy && text && (
        <div className={STRIP}>
          <Hourglass />
          <p className="min-w-0 flex-1">@{busy.agent.name} is working, so this message will wait its turn.</p>
          {busy.canCancel && (
            <Button
              size="small"
              title="Stop its work, and send this now"
              disabled={!sendable}
              onClick={() => send(true)}
            >
              Interrupt instead
            </Button>
          )}
        </div>
      )}
    </>
  );

  return (
    <>
      <Composer
        draftKey={draftKey}
        uploads={uploads}
        strips={strips}
        // A message sent before the project is saved would run in the wrong folder.
        disabled={setProject.isPending || uploads.stored.length < uploads.all.length}
        readers={thread?.kind === "open" ? undefined : thread?.members.map(({ id }) => id)}
        placeholder={listener && `Write to @${listener.name}…`}
        focusOn={replyTo}
        onType={sayTyping}
        onEscape={onCancelReply}
        onSend={() => send(false)}
      >
        {thread && (
          <ProjectPicker
            project={setProject.isPending ? setProject.variables : thread.project}
            onChange={setProject.mutate}
          />
        )}
      </Composer>
      <Typists threadId={threadId} />
    </>
  );
}
