import clsx from "clsx";
import { Bot, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

const BOX = "flex size-7 shrink-0 items-center justify-center select-none";

export function PersonAvatar({ name }: { name: string }): ReactNode {
  const initials = name.split(/\s+/, 2).map(([first]) => first);
  return (
    <span aria-hidden className={clsx(BOX, "rounded-full bg-active text-[0.6875rem] font-medium text-soft uppercase")}>
      {initials}
    </span>
  );
}

export function AgentAvatar(): ReactNode {
  return (
    <span aria-hidden className={clsx(BOX, "rounded-lg bg-accent/12 text-accent-ink")}>
      <Bot />
    </span>
  );
}

export function ThingAvatar({ icon: Icon }: { icon: LucideIcon }): ReactNode {
  return (
    <span aria-hidden className={clsx(BOX, "rounded-lg bg-active text-soft")}>
      <Icon />
    </span>
  );
}
