import clsx from "clsx";
import type { ReactNode } from "react";

export function Presence({ online, children }: { online: boolean; children?: ReactNode }): ReactNode {
  return (
    <span className="inline-flex shrink-0 items-center gap-1.5 text-xs font-normal text-muted">
      <span className={clsx("size-2 rounded-full", online ? "bg-good" : "border-[1.5px] border-muted")} />
      {children ?? (online ? "Online" : "Offline")}
    </span>
  );
}
