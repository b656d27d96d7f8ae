import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";

interface StepProps {
  icon: ReactNode;
  title: ReactNode;
  /** Shown after the title and never cut, such as a duration. */
  aside?: ReactNode;
  /** Rendered only while unfolded. */
  children: ReactNode;
}

/** Something an agent did, folded to one line. */
export function Step({ icon, title, aside, children }: StepProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        className="-mx-1.5 flex h-6.5 max-w-[calc(100%+0.75rem)] items-center gap-2 rounded-md px-1.5 text-muted hover:bg-hover hover:text-ink [&_svg]:size-3.5"
        onClick={() => setOpen(!open)}
      >
        {icon}
        <span className="truncate">{title}</span>
        {aside && <span className="shrink-0 text-xs tabular-nums">{aside}</span>}
        <ChevronRight className={clsx("-ml-1 opacity-60 transition-transform", open && "rotate-90")} />
      </button>
      {open && <div className="mt-1 mb-2 ml-1.5 space-y-2 border-l pl-3.5">{children}</div>}
    </div>
  );
}
