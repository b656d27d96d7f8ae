import { CornerUpLeft } from "lucide-react";
import { useState, type ReactNode } from "react";
import { formatFullMoment } from "../../../../_lib/format";
import { useNow } from "../../../../_lib/use-now";
import { AgentAvatar, PersonAvatar } from "../../../../_ui/avatar";
import { Button } from "../../../../_ui/button";
import { onDemand } from "../../../../_ui/on-demand";
import { Markdown } from "../../../../_ui/text/markdown";
import type { Outbox, Unsent } from "../_composer/outbox";
import { Files } from "./files";
import { MessageActions, type OnReply } from "./message-actions";
import { MessageLink } from "./message-link";
import type { Row } from "./rows";
import { Turn } from "./turn";

const MessageEditor = onDemand(() => import("./message-editor"));

/** With no answer by now, the tab that was sending has probably been closed or reloaded. */
const CONFIRMED_WITHIN_MS = 10_000;

interface SaidTurnProps {
  row: Extract<Row, { type: "said" }>;
  outbox: Outbox;
  onReply: OnReply;
}

/** A person's message, or one that an agent posted in the course of a run. */
export function SaidTurn({ row, outbox, onReply }: SaidTurnProps): ReactNode {
  const { author, at, text, files, replyTo, continues, unsent, message } = row;
  const [editing, setEditing] = useState(false);
  const standing = message?.deletedAt === null;
  return (
    <Turn
      avatar={message?.agent ? <AgentAvatar /> : <PersonAvatar name={author.name} />}
      name={author.name}
      at={at}
      continues={continues}
      actions={
        standing && !editing && <MessageActions message={message} onReply={onReply} onEdit={() => setEditing(true)} />
      }
    >
      {replyTo && (
        <MessageLink
          seq={replyTo.seq}
          className="mt-1 flex w-fit max-w-full items-center gap-1.5 text-xs text-muted hover:text-ink"
        >
          <CornerUpLeft role="img" aria-label="In reply to" className="size-3!" />
          <span className="shrink-0 font-medium">{replyTo.author}</span>
          <span className="truncate">{replyTo.excerpt}</span>
        </MessageLink>
      )}
      {message?.deletedAt && <p className="py-1 text-muted italic">This message was deleted.</p>}
      {standing && editing ? (
        <MessageEditor message={message} onClose={() => setEditing(false)} />
      ) : (
        text && (
          <div aria-busy={unsent?.failure === ""} className={`py-1 ${unsent ? "text-muted" : ""}`}>
            <Markdown text={text} />
            {message?.editedAt && (
              <p title={formatFullMoment(message.editedAt)} className="w-fit text-xs text-muted">
                Edited
              </p>
            )}
          </div>
        )
      )}
      <Files files={files} />
      {unsent && <SendFailure message={unsent} outbox={outbox} />}
    </Turn>
  );
}

function SendFailure({ message, outbox }: { message: Unsent; outbox: Outbox }): ReactNode {
  const { id, failure, sentAt } = message;
  const overdue = useNow(1000) - sentAt > CONFIRMED_WITHIN_MS;
  if (!failure && !overdue) return null;
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1 pb-1">
      <p role="alert" className="text-xs text-bad">
        {failure ? `Not sent. ${failure}` : "The server has not confirmed this message."}
      </p>
      <Button size="small" onClick={() => outbox.send(message)}>
        Retry
      </Button>
      <Button size="small" variant="ghost" onClick={() => outbox.discard(id)}>
        Discard
      </Button>
    </div>
  );
}
