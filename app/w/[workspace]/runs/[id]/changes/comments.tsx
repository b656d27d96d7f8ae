import { Trash2 } from "lucide-react";
import { useEffect, useRef, type KeyboardEvent, type ReactNode } from "react";
import type { Outputs } from "../../../../../_lib/api";
import { Button, IconButton } from "../../../../../_ui/button";
import { Markdown } from "../../../../../_ui/text/markdown";
import { Moment } from "../../../../../_ui/time";
import { isPlainKey } from "../../../threads/_composer/keys";
import { describeLines, type Draft } from "./drafts";

type Review = Outputs["changes"]["reviews"]["items"][number];
export type Sent = Review["comments"][number] & Pick<Review, "user" | "createdAt">;

const CARD = "max-w-2xl rounded-lg border bg-raised shadow-control";

export function SentComment({ comment }: { comment: Sent }): ReactNode {
  return (
    <article aria-label={`Comment by ${comment.user.name}`} className={`${CARD} space-y-1 px-3 py-2`}>
      <p className="text-xs text-muted">
        <span className="font-medium text-ink">{comment.user.name}</span> on {describeLines(comment)} · sent{" "}
        <Moment at={comment.createdAt} />
      </p>
      <Markdown text={comment.text} />
    </article>
  );
}

interface DraftCommentProps {
  draft: Draft;
  /** It has just been opened, and should take the focus. */
  wanted: boolean;
  onFocus: () => void;
  onChange: (text: string) => void;
  onDone: () => void;
  onDelete: () => void;
}

export function DraftComment({ draft, wanted, onFocus, onChange, onDone, onDelete }: DraftCommentProps): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (wanted) field.current?.focus();
  }, [wanted]);
  const finish = draft.text.trim() ? onDone : onDelete;

  function onKeyDown(event: KeyboardEvent): void {
    const { key, metaKey, ctrlKey } = event;
    if (isPlainKey(event) && (key === "Escape" || (key === "Enter" && (metaKey || ctrlKey)))) finish();
  }

  return (
    <div className={`${CARD} group/draft focus-within:border-accent`}>
      <div className="flex items-center gap-2 pt-1 pr-1 pl-3 text-xs text-muted">
        <span className="rounded-full border border-warn/30 px-1.5 font-medium text-warn">Draft</span>
        <span className="flex-1">on {describeLines(draft)}</span>
        <Button
          size="small"
          variant="ghost"
          className="opacity-0 group-focus-within/draft:opacity-100"
          onClick={finish}
        >
          Done
        </Button>
        <IconButton icon={Trash2} label="Delete the comment" className="[&_svg]:size-3.5" onClick={onDelete} />
      </div>
      <textarea
        ref={field}
        aria-label={`Your comment on ${describeLines(draft)}`}
        placeholder="What should change here?"
        value={draft.text}
        className="block field-sizing-content min-h-9 w-full resize-none px-3 pt-0.5 pb-2.5 text-base outline-none"
        onChange={({ target }) => onChange(target.value)}
        onFocus={onFocus}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
