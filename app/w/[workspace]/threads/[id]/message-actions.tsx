import { clip } from "@muster/connector/protocol";
import { Check, Link2, Pencil, Reply, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { client, type Message } from "../../../../_lib/api";
import { IconButton } from "../../../../_ui/button";
import { copyFrom } from "../../../../_ui/copy";
import { onDemand } from "../../../../_ui/on-demand";
import { useWorkspace } from "../../_shell/workspace";
import { messageUrl } from "./message-link";

const ConfirmDialog = onDemand(() => import("../../../../_ui/confirm-dialog"));

const NAMED_CHARS = 40;

/** Absent where the reader cannot write. */
export type OnReply = ((message: Message) => void) | undefined;

interface MessageActionsProps {
  message: Message;
  onReply: OnReply;
  onEdit?: () => void;
}

export function MessageActions({ message, onReply, onEdit }: MessageActionsProps): ReactNode {
  const own = useWorkspace().me.user.id === message.user?.id;
  const [copied, setCopied] = useState(false);
  const [deleting, setDeleting] = useState(false);
  return (
    <>
      {onReply && <IconButton icon={Reply} label="Reply" onClick={() => onReply(message)} />}
      <IconButton
        icon={copied ? Check : Link2}
        label={copied ? "Copied" : "Copy link"}
        onClick={({ currentTarget }) => void copyFrom(currentTarget, messageUrl(message.seq)).then(setCopied)}
        onBlur={() => setCopied(false)}
      />
      {onReply && own && (
        <>
          <IconButton icon={Pencil} label="Edit" onClick={onEdit} />
          <IconButton icon={Trash2} label="Delete" onClick={() => setDeleting(true)} />
        </>
      )}
      {deleting && (
        <ConfirmDialog
          action="Delete"
          object={`“${clip(message.text || message.files.map(({ name }) => name).join(", "), NAMED_CHARS)}”`}
          consequence="The message and its files are removed for everyone. A run that has begun keeps what its agent was told."
          onConfirm={() => client.messages.delete.mutate({ messageId: message.id })}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}
