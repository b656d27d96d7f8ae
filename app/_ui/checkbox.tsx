import type { ComponentProps, ReactNode } from "react";

export function Checkbox({
  label,
  hint,
  ...props
}: { label: string; hint?: string } & ComponentProps<"input">): ReactNode {
  return (
    <label className="flex cursor-pointer items-start gap-2.5 py-1 pointer-coarse:py-2">
      <input type="checkbox" className="mt-0.75 size-3.5 shrink-0" {...props} />
      <span className="min-w-0 wrap-anywhere">
        {label} {hint && <span className="text-xs text-muted">{hint}</span>}
      </span>
    </label>
  );
}
