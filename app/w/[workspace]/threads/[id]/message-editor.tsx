import { useMutation } from "@tanstack/react-query";
import { useState, type KeyboardEvent, type ReactNode } from "react";
import { api, type Message } from "../../../../_lib/api";
import { Button } from "../../../../_ui/button";
import { ErrorNote } from "../../../../_ui/note";
import { isPlainKey, submits } from "../_composer/keys";

/** Takes the focus, and gives it to the message on closing. */
function borrowFocus(field: HTMLTextAreaElement): () => void {
  const turn = field.closest("article");
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
  return () => {
    if (turn?.contains(document.activeElement)) turn.focus({ preventScroll: true });
  };
}

export default function MessageEditor({ message, onClose }: { message: Message; onClose: () => void }): ReactNode {
  const [text, setText] = useState(message.text);
  const edit = useMutation(api.messages.edit.mutationOptions({ onSuccess: onClose }));
  const savable = text.trim() !== "" && !edit.isPending;

  function save(): void {
    if (text === message.text) onClose();
    else if (savable) edit.mutate({ messageId: message.id, text });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!isPlainKey(event)) return;
    if (event.key === "Escape") onClose();
    else if (submits(event)) save();
    else return;
    event.preventDefault();
  }

  return (
    <div className="grid gap-2 py-1.5">
      <textarea
        ref={borrowFocus}
        aria-label="New text"
        value={text}
        className="field-sizing-content max-h-[40dvh] min-w-0 resize-none rounded-lg border border-line-strong bg-raised px-3 py-2 text-base -outline-offset-1"
        onChange={({ target }) => setText(target.value)}
        onKeyDown={onKeyDown}
      />
      <ErrorNote error={edit.error} />
      <div className="flex items-center gap-2">
        <Button size="small" variant="primary" disabled={!savable} onClick={save}>
          Save
        </Button>
        <Button size="small" onClick={onClose}>
          Cancel
        </Button>
        <p className="text-xs text-muted">An edit starts no run.</p>
      </div>
    </div>
  );
}
