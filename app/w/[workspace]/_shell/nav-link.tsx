import clsx from "clsx";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ComponentProps, ReactNode } from "react";

export const NAV_ROW =
  "flex h-7.5 w-full items-center gap-2 rounded-md px-2 text-soft -outline-offset-2 hover:bg-hover pointer-coarse:h-10";

export function NavLink(props: ComponentProps<typeof Link> & { href: string }): ReactNode {
  const current = usePathname().startsWith(props.href);
  return (
    <Link
      aria-current={current ? "page" : undefined}
      className={clsx(NAV_ROW, current && "bg-active! text-ink!")}
      {...props}
    />
  );
}
