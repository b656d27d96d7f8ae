import { MAX_MESSAGE_CHARS } from "@muster/connector/protocol";
import { ArrowUp, AtSign } from "lucide-react";
import { useId, useLayoutEffect, useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { plural } from "../../../../_lib/format";
import { store, useStored } from "../../../../_lib/stored";
import { IconButton } from "../../../../_ui/button";
import { useAgents } from "../../_shell/queries";
import { useWorkspace } from "../../_shell/workspace";
import { completeMention, mentionAt } from "./mention";
import { MentionList } from "./mention-list";

/** What Safari reports for the Enter that ends a composition, having already cleared `isComposing`. */
const IME_KEY_CODE = 229;
const TEXT =
  "col-start-1 row-start-1 px-3.5 pt-3 pb-1 text-base wrap-anywhere whitespace-pre-wrap pointer-coarse:text-[1rem]";

interface ComposerProps {
  draftKey: string;
  disabled?: boolean;
  /** Must keep the text or clear the draft, as suits the outcome. */
  onSend: (text: string) => void;
  /** Controls beside the send button. */
  children?: ReactNode;
}

export function useDraftKey(name: string): string {
  const { me, workspace } = useWorkspace();
  return `muster:draft:${me.user.id}:${workspace}:${name}`;
}

export function Composer({ draftKey, disabled, onSend, children }: ComposerProps): ReactNode {
  const text = useStored(draftKey);
  const agents = useAgents().data ?? [];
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

  const mention = caret === undefined ? undefined : mentionAt(text, caret);
  const matches = mention ? agents.filter(({ name }) => name.includes(mention.query)) : [];
  const active = matches[chosen] ?? matches[0];
  const excess = text.length - MAX_MESSAGE_CHARS;
  const sendable = !disabled && text.trim() !== "" && excess <= 0;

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
    const { key, shiftKey, nativeEvent } = event;
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Nothing else tells that Enter apart in Safari.
    if (nativeEvent.isComposing || nativeEvent.keyCode === IME_KEY_CODE || shiftKey) return;

    if (active && key === "ArrowDown") setChosen((chosen + 1) % matches.length);
    else if (active && key === "ArrowUp") setChosen((chosen + matches.length - 1) % matches.length);
    else if (active && (key === "Enter" || key === "Tab")) pick(active.name);
    else if (active && key === "Escape") setCaret(undefined);
    // A phone's keyboard has no Shift+Enter, so there Enter starts a new line.
    else if (key === "Enter" && !matchMedia("(pointer: coarse)").matches) send();
    else return;
    event.preventDefault();
  }

  return (
    <div className="relative rounded-xl border border-line-strong bg-raised shadow-control has-[textarea:focus]:border-accent">
      {active && <MentionList id={listId} agents={matches} active={active} onPick={pick} />}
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
          placeholder="Write a message, or @mention an agent…"
          className={`resize-none overflow-hidden outline-none ${TEXT}`}
          onChange={({ target }) => {
            store(draftKey, target.value);
            setCaret(target.selectionEnd);
            setChosen(0);
          }}
          onSelect={({ currentTarget }) => caret !== undefined && setCaret(currentTarget.selectionEnd)}
          onBlur={() => setCaret(undefined)}
          onKeyDown={onKeyDown}
        />
      </div>
      <div className="flex items-center gap-1.5 p-2">
        <IconButton icon={AtSign} label="Mention an agent" onClick={beginMention} />
        {children}
        <p role="status" className="flex-1 text-right text-xs text-bad">
          {excess > 0 && `Too long by ${plural(excess, "character")}`}
        </p>
        <IconButton icon={ArrowUp} label="Send" variant="primary" disabled={!sendable} onClick={send} />
      </div>
    </div>
  );
}
