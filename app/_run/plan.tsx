import type { PlanEntry } from "@muster/connector/protocol";
import clsx from "clsx";
import { Circle, CircleCheck, CircleDot } from "lucide-react";
import type { ReactNode } from "react";

const MARKS = {
  pending: { Icon: Circle, label: "To do", colour: "text-muted" },
  in_progress: { Icon: CircleDot, label: "In progress", colour: "text-accent-ink" },
  completed: { Icon: CircleCheck, label: "Done", colour: "text-good" },
};

export function Plan({ entries }: { entries: PlanEntry[] }): ReactNode {
  const done = entries.filter((entry) => entry.status === "completed").length;
  return (
    <div role="group" aria-label="Plan" className="rounded-lg border px-3 py-2.5">
      <p className="mb-1.5 flex justify-between text-xs text-muted">
        <span className="font-medium">Plan</span>
        <span className="tabular-nums">
          {done} of {entries.length} done
        </span>
      </p>
      <ol className="space-y-1">
        {entries.map(({ text, status }, index) => {
          const { Icon, label, colour } = MARKS[status];
          return (
            <li key={index} className={clsx("flex gap-2 wrap-anywhere", status === "completed" && "text-muted")}>
              <Icon role="img" aria-label={label} className={clsx("mt-0.75 size-3.5", colour)} />
              {text}
            </li>
          );
        })}
      </ol>
    </div>
  );
}
