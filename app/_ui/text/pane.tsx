import clsx from "clsx";
import type { ReactNode } from "react";

interface PaneProps {
  /** Shows all of it, however long, as what is being approved must be. */
  whole?: boolean;
  children: ReactNode;
}

/** Monospaced text, which scrolls once it is long. */
export function Pane({ whole, children }: PaneProps): ReactNode {
  return (
    <pre
      tabIndex={whole ? undefined : 0}
      className={clsx(
        "rounded-lg border bg-sunken px-3 py-2 text-xs leading-5 wrap-anywhere whitespace-pre-wrap",
        !whole && "max-h-80 overflow-y-auto",
      )}
    >
      {children}
    </pre>
  );
}
