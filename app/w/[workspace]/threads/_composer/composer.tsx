import { MAX_MESSAGE_CHARS } from "@muster/connector/protocol";
import { ArrowUp, AtSign } from "lucide-react";
import { useId, useLayoutEffect, useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { plural } from "../../../../_lib/format";
import { store, useStored } from "../../../../_lib/stored";
import { IconButton } from "../../../../_ui/button";
import { useWorkspace } from "../../_shell/workspace";
import { AttachButton, DropTarget, UploadList } from "./attachments";
import { isPlainKey, submits } from "./keys";
import { completeMention, mentionAt } from "./mention";
import { MentionList, useMentionable } from "./mention-list";
import type { Uploads } from "./use-uploads";

const TEXT =
  "col-start-1 row-start-1 px-3.5 pt-3 pb-1 text-base wrap-anywhere whitespace-pre-wrap pointer-coarse:text-[1rem]";

interface ComposerProps {
  draftKey: string;
  uploads: Uploads;
  disabled?: boolean;
  placeholder?: string;
  /** The ids of those who can read the message, if not everyone. */
  readers?: string[];
  /** The field takes the focus whenever this becomes something new. */
  focusOn?: object;
  /** Lines above the field. */
  strips?: (sendable: boolean) => ReactNode;
  onType?: () => void;
  onEscape?: () => void;
  /** Must keep the text or clear the draft, as suits the outcome. */
  onSend: (text: string) => void;
  /** Controls beside the send button. */
  children?: ReactNode;
}

export function useDraftKey(name: string): string {
  const { me, workspace } = useWorkspace();
  return `muster:draft:${me.user.id}:${workspace}:${name}`;
}

export function Composer(props: ComposerProps): ReactNode {
  const { draftKey, uploads, disabled, placeholder, readers, focusOn, strips, onType, onEscape, onSend, children } =
    props;
  const text = useStored(draftKey);
  const input = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  // Absent while completion is dismissed or the field has not got the focus.
  const [caret, setCaret] = useState<number>();
  const [chosen, setChosen] = useState(0);

  useLayoutEffect(() => {
    if (!matchMedia("(pointer: fine)").matches) return;
    input.current?.focus();
    input.current?.setSelectionRange(MAX_MESSAGE_CHARS, MAX_MESSAGE_CHARS);
  }, []);
  useLayoutEffect(() => focusOn && input.current?.focus(), [focusOn]);

  const mention = caret === undefined ? undefined : mentionAt(text, caret);
  const matches = useMentionable(mention?.query, readers);
  const active = matches[chosen] ?? matches[0];
  const excess = text.length - MAX_MESSAGE_CHARS;
  const sendable = !disabled && (text.trim() !== "" || uploads.all.length > 0) && excess <= 0;

  function edit(next: { text: string; caret: number }): void {
    flushSync(() => store(draftKey, next.text));
    input.current?.focus();
    input.current?.setSelectionRange(next.caret, next.caret);
    setCaret(next.caret);
  }

  function pick(name: string): void {
    if (mention) edit(completeMention(text, mention.start, name));
  }

  function beginMention(): void {
    const at = input.current?.selectionEnd ?? text.length;
    const head = `${text.slice(0, at).replace(/\S$/, "$& ")}@`;
    edit({ text: head + text.slice(at), caret: head.length });
  }

  function send(): void {
    if (sendable) onSend(text);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    if (!isPlainKey(event)) return;

    if (active && key === "ArrowDown") setChosen((chosen + 1) % matches.length);
    else if (active && key === "ArrowUp") setChosen((chosen + matches.length - 1) % matches.length);
    else if (active && (key === "Enter" || key === "Tab")) pick(active.name);
    else if (active && key === "Escape") setCaret(undefined);
    else if (key === "Escape") onEscape?.();
    else if (submits(event)) send();
    else return;
    event.preventDefault();
  }

  return (
    <div className="relative rounded-xl border border-line-strong bg-raised shadow-control has-[textarea:focus]:border-accent">
      {active && <MentionList id={listId} options={matches} active={active} onPick={pick} />}
      <DropTarget uploads={uploads} />
      {strips?.(sendable)}
      <div className="grid max-h-[40dvh] overflow-y-auto">
        {/* An unseen copy of the text gives the field its height. */}
        <div aria-hidden className={`invisible ${TEXT}`}>{`${text} `}</div>
        <textarea
          ref={input}
          rows={1}
          value={text}
          aria-label="Message"
          aria-autocomplete="list"
          aria-controls={active && listId}
          aria-activedescendant={active && `${listId}-${active.id}`}
          placeholder={placeholder ?? "Write a message, or @mention an agent…"}
          className={`resize-none overflow-hidden outline-none ${TEXT}`}
          onChange={({ target }) => {
            store(draftKey, target.value);
            setCaret(target.selectionEnd);
            setChosen(0);
            if (target.value) onType?.();
          }}
          onPaste={(event) => {
            const { files, types } = event.clipboardData;
            // Cells copied from a spreadsheet come with a picture of themselves.
            if (files.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
            event.preventDefault();
            uploads.add([...files]);
          }}
          onSelect={({ currentTarget }) => caret !== undefined && setCaret(currentTarget.selectionEnd)}
          onBlur={() => setCaret(undefined)}
          onKeyDown={onKeyDown}
        />
      </div>
      <UploadList uploads={uploads} />
      <div className="flex items-center gap-1.5 p-2">
        <AttachButton uploads={uploads} />
        <IconButton icon={AtSign} label="Mention someone" onClick={beginMention} />
        {children}
        <p role="status" className="flex-1 text-right text-xs text-bad">
          {excess > 0 && `Too long by ${plural(excess, "character")}`}
        </p>
        <IconButton icon={ArrowUp} label="Send" variant="primary" disabled={!sendable} onClick={send} />
      </div>
    </div>
  );
}
