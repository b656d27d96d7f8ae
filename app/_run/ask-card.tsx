import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { AskingRun } from "../_lib/api";
import { Spinner } from "../_ui/spinner";

interface AskCardProps {
  label: string;
  icon: LucideIcon;
  run: AskingRun;
  children: ReactNode;
  footer: ReactNode;
}

/** The frame of something that an agent waits for a person to settle. */
export function AskCard({ label, icon: Icon, run, children, footer }: AskCardProps): ReactNode {
  return (
    <div role="group" aria-label={label} className="rounded-xl border border-line-strong bg-raised shadow-control">
      <div className="space-y-2.5 p-3.5">
        <p className="flex flex-wrap items-center gap-x-2">
          <Icon className="text-warn" />
          <span className="mr-auto font-medium">{label}</span>
          <span className="text-xs text-muted">Requested by {run.requester.name}</span>
        </p>
        {children}
      </div>
      <div className="space-y-2.5 rounded-b-xl border-t bg-sunken px-3.5 py-2.5">{footer}</div>
    </div>
  );
}

export function Delivering({ run: { device } }: { run: AskingRun }): ReactNode {
  return (
    <p role="status" className="flex min-h-8 items-center gap-2 text-muted">
      <Spinner />
      {device.online ? `Delivering the answer to ${device.name}…` : `Answered. ${device.name} gets it when it is back.`}
    </p>
  );
}
