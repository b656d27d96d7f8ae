import clsx from "clsx";
import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { explain } from "../_lib/errors";
import { Advice } from "./text/advice";

const TONES = {
  info: { Icon: Info, box: "bg-sunken", icon: "text-muted" },
  warning: { Icon: TriangleAlert, box: "border-warn/25 bg-warn/6", icon: "text-warn" },
  error: { Icon: CircleAlert, box: "border-bad/25 bg-bad/5", icon: "text-bad" },
};

interface NoteProps {
  tone: keyof typeof TONES;
  role?: "alert";
  action?: ReactNode;
  children: ReactNode;
}

export function Note({ tone, role, action, children }: NoteProps): ReactNode {
  const { Icon, box, icon } = TONES[tone];
  return (
    <div role={role} className={clsx("flex items-start gap-2.5 rounded-lg border px-3 py-2.5", box)}>
      <Icon className={clsx("mt-0.5", icon)} />
      <div className="min-w-0 flex-1 wrap-anywhere">{children}</div>
      {action && <div className="-my-0.75">{action}</div>}
    </div>
  );
}

export function ErrorNote({ error }: { error: unknown }): ReactNode {
  if (!error) return null;
  return (
    <Note tone="error" role="alert">
      <Advice text={explain(error)} />
    </Note>
  );
}
