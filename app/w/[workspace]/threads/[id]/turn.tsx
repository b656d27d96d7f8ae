import clsx from "clsx";
import type { ReactNode } from "react";
import { Moment } from "../../../../_ui/time";

interface TurnProps {
  avatar: ReactNode;
  name: string;
  at: string;
  /** Goes on from the turn above, under the same heading. */
  continues?: boolean;
  aside?: ReactNode;
  /** Shown while the turn is pointed at, tapped or tabbed into. */
  actions?: ReactNode;
  children: ReactNode;
}

/** One speaker's place in the timeline. */
export function Turn({ avatar, name, at, continues, aside, actions, children }: TurnProps): ReactNode {
  const bar = actions && (
    <div
      className={clsx(
        "pointer-events-none absolute z-1 flex rounded-lg border bg-raised opacity-0 shadow-control [&_svg]:size-3.5",
        "group-hover:pointer-events-auto group-hover:opacity-100 group-focus:pointer-events-auto group-focus:opacity-100 focus-within:pointer-events-auto focus-within:opacity-100",
        continues ? "-top-5 right-0" : "right-full -bottom-1.5",
        aside && "mr-2",
      )}
    >
      {actions}
    </div>
  );
  return (
    <article aria-label={name} tabIndex={-1} className={clsx("group flex gap-3 outline-none", !continues && "pt-4")}>
      <div className="w-7 shrink-0 pt-0.5">{!continues && avatar}</div>
      <div className="relative min-w-0 flex-1">
        {continues ? (
          bar
        ) : (
          <header className="-mb-0.5 flex items-baseline gap-2 text-xs text-muted">
            <span className="truncate text-sm font-semibold text-ink">{name}</span>
            <Moment at={at} />
            <div className="relative ml-auto shrink-0">
              {bar}
              {aside}
            </div>
          </header>
        )}
        {children}
      </div>
    </article>
  );
}
