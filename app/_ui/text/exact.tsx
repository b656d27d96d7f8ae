import type { ReactNode } from "react";

/** Controls, direction changes, zero-width characters and look-alikes of the space: all but space, tab and newline. */
const UNSEEN = /((?![ \t\n])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

/** Text that someone is asked to approve, with nothing in it that they cannot see. */
export function Exact({ text }: { text: string }): ReactNode {
  return text.split(UNSEEN).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <mark key={index} title="Invisible character" className="mx-px rounded-sm bg-warn px-0.5 font-mono text-surface">
        U+{part.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}
      </mark>
    ),
  );
}
