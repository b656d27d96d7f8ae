import { useEffect, useRef, type ReactNode } from "react";
import { client } from "../../../../_lib/api";

/** Placed at a thread's end. Marks it read through `seq` once that is in sight, in a tab that is too. */
export function ReadMark({ threadId, seq }: { threadId: string; seq: number }): ReactNode {
  const end = useRef<HTMLDivElement>(null);
  useEffect(() => {
    let inSight = false;
    let marked = false;
    function mark(): void {
      if (marked || !inSight || document.hidden) return;
      marked = true;
      client.threads.markRead.mutate({ threadId, seq }).catch(() => (marked = false));
    }
    const observer = new IntersectionObserver((entries) => {
      inSight = entries.at(-1)?.isIntersecting ?? false;
      mark();
    });
    if (end.current) observer.observe(end.current);
    document.addEventListener("visibilitychange", mark);
    return () => {
      observer.disconnect();
      document.removeEventListener("visibilitychange", mark);
    };
  }, [threadId, seq]);
  return <div ref={end} />;
}
