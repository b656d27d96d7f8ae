import Link from "next/link";
import { useEffect, useState, type ComponentProps, type ReactNode } from "react";

/** By now the page on screen has read what it needs, and has the server's connections to spare. */
const SOON_MS = 1000;

export interface LazyLinkProps extends Omit<ComponentProps<typeof Link>, "prefetch"> {
  /** For one of the few links that are always there: its page is fetched after a moment in any case. */
  soon?: boolean;
}

/** A link that fetches its page ahead once it is pointed at or focused. */
export function LazyLink({ soon, ...props }: LazyLinkProps): ReactNode {
  const [wanted, setWanted] = useState(false);
  useEffect(() => {
    if (!soon) return;
    const timer = setTimeout(setWanted, SOON_MS, true);
    return () => clearTimeout(timer);
  }, [soon]);
  return <Link {...props} prefetch={wanted} onPointerEnter={() => setWanted(true)} onFocus={() => setWanted(true)} />;
}
