import type { RunStatus } from "@muster/connector/protocol";
import {
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleSlash,
  CircleX,
  LoaderCircle,
  TimerOff,
  Unplug,
} from "lucide-react";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

export const STATUSES: Record<RunStatus, { label: string; Icon: LucideIcon; look: string }> = {
  queued: { label: "Queued", Icon: CircleDashed, look: "text-muted" },
  running: { label: "Running", Icon: LoaderCircle, look: "animate-spin text-accent-ink" },
  waiting: { label: "Waiting", Icon: CirclePause, look: "text-warn" },
  lost: { label: "Lost", Icon: Unplug, look: "text-warn" },
  completed: { label: "Completed", Icon: CircleCheck, look: "text-good" },
  failed: { label: "Failed", Icon: CircleX, look: "text-bad" },
  timed_out: { label: "Timed out", Icon: TimerOff, look: "text-bad" },
  cancelled: { label: "Stopped", Icon: CircleSlash, look: "text-muted" },
};

export function StatusIcon({ status }: { status: RunStatus }): ReactNode {
  const { Icon, look } = STATUSES[status];
  return <Icon className={`size-3.5 ${look}`} />;
}

export function Status({ status }: { status: RunStatus }): ReactNode {
  return (
    <span className="flex items-center gap-1.5 whitespace-nowrap">
      <StatusIcon status={status} />
      {STATUSES[status].label}
    </span>
  );
}
