import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  /** The one next step. */
  action?: ReactNode;
  children: ReactNode;
}

export function Empty({ icon: Icon, title, action, children }: EmptyProps): ReactNode {
  return (
    <div className="m-auto flex max-w-sm flex-col items-center px-6 py-16 text-center">
      <span className="mb-4 flex size-11 items-center justify-center rounded-xl border bg-raised text-muted shadow-control">
        <Icon className="size-5" />
      </span>
      <h2 className="text-[0.9375rem] font-semibold">{title}</h2>
      <p className="mt-1 text-balance wrap-anywhere text-muted">{children}</p>
      {action && <div className="mt-5">{action}</div>}
    </div>
  );
}
