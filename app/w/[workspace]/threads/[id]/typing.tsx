import { useRef, type ReactNode } from "react";
import { connection } from "../../../../_lib/live/live";
import { TYPING_EVERY_MS, typists } from "../../../../_lib/live/typists";
import { useSignal } from "../../../../_lib/use-signal";
import { useWorkspace } from "../../_shell/workspace";

const names = new Intl.ListFormat("en");

/** Returns what to call on each keystroke. */
export function useSayTyping(threadId: string): () => void {
  const saidAt = useRef(0);
  return () => {
    if (Date.now() - saidAt.current < TYPING_EVERY_MS) return;
    saidAt.current = Date.now();
    connection.sayTyping(threadId);
  };
}

export function Typists({ threadId }: { threadId: string }): ReactNode {
  const { user } = useWorkspace().me;
  const here = useSignal(typists).filter((typing) => typing.threadId === threadId && typing.userId !== user.id);
  const people = [...new Map(here.map(({ userId, name }) => [userId, name])).values()].sort();
  return (
    <p className="h-5 truncate px-3.5 text-xs leading-5 text-muted">
      {people.length > 0 && `${names.format(people)} ${people.length === 1 ? "is" : "are"} typing…`}
    </p>
  );
}
