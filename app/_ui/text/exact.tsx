import { codePointOf, UNSEEN } from "@muster/connector/protocol";
import type { ReactNode } from "react";

/** Text that someone is asked to approve, with nothing in it that they cannot see. */
export function Exact({ text }: { text: string }): ReactNode {
  return text.split(UNSEEN).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <mark key={index} title="Invisible character" className="mx-px rounded-sm bg-warn px-0.5 font-mono text-surface">
        {codePointOf(part)}
      </mark>
    ),
  );
}
