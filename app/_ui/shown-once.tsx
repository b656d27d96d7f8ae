import type { ReactNode } from "react";
import { CopyField } from "./copy";

export function ShownOnce({ text, what, children }: { text: string; what: string; children: ReactNode }): ReactNode {
  return (
    <div className="space-y-2 rounded-xl border border-good/30 bg-good/5 p-3">
      <p role="status" className="font-medium">
        {children}
      </p>
      <CopyField text={text} what={what} />
    </div>
  );
}
