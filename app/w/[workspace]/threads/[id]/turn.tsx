import type { ReactNode } from "react";
import { Moment } from "../../../../_ui/time";

interface TurnProps {
  avatar: ReactNode;
  name: string;
  at: string;
  /** Goes on from the turn above, under the same heading. */
  continues?: boolean;
  aside?: ReactNode;
  children: ReactNode;
}

/** One speaker's place in the timeline. */
export function Turn({ avatar, name, at, continues, aside, children }: TurnProps): ReactNode {
  return (
    <article aria-label={name} className={`flex gap-3 ${continues ? "" : "pt-4"}`}>
      <div className="w-7 shrink-0 pt-0.5">{!continues && avatar}</div>
      <div className="min-w-0 flex-1">
        {!continues && (
          <header className="-mb-0.5 flex items-baseline gap-2 text-xs text-muted">
            <span className="truncate text-sm font-semibold text-ink">{name}</span>
            <Moment at={at} />
            {aside}
          </header>
        )}
        {children}
      </div>
    </article>
  );
}
