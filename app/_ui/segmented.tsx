import type { LucideIcon } from "lucide-react";
import { useId, type ReactNode } from "react";

interface SegmentedProps<Id> {
  label: string;
  choices: readonly { id: Id; name: string; Icon?: LucideIcon }[];
  value: string;
  onChange: (id: Id) => void;
}

/** A few choices side by side, of which one holds. */
export function Segmented<Id extends string>({ label, choices, value, onChange }: SegmentedProps<Id>): ReactNode {
  const group = useId();
  return (
    <div role="radiogroup" aria-label={label} className="inline-flex gap-0.5 rounded-lg bg-active p-0.5">
      {choices.map(({ id, name, Icon }) => (
        <label
          key={id}
          className="relative flex h-7.5 items-center gap-1.5 rounded-md px-3 font-medium text-soft has-checked:bg-raised has-checked:text-ink has-checked:shadow-control"
        >
          <input
            type="radio"
            name={group}
            className="absolute inset-0 size-full cursor-pointer appearance-none rounded-md"
            checked={id === value}
            onChange={() => onChange(id)}
          />
          {Icon && <Icon className="size-3.5" />} {name}
        </label>
      ))}
    </div>
  );
}
