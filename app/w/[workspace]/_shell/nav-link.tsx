import clsx from "clsx";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { LazyLink, type LazyLinkProps } from "../../../_ui/lazy-link";

export const NAV_ROW =
  "flex h-7.5 w-full items-center gap-2 rounded-md px-2 text-soft -outline-offset-2 hover:bg-hover pointer-coarse:h-10";

export function NavLink(props: LazyLinkProps & { href: string }): ReactNode {
  const current = usePathname().startsWith(props.href);
  return (
    <LazyLink
      aria-current={current ? "page" : undefined}
      className={clsx(NAV_ROW, current && "bg-active! text-ink!")}
      {...props}
    />
  );
}
