import type { LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";

interface BannerProps {
  icon: LucideIcon;
  link?: { href: string; label: string };
  children: ReactNode;
}

export function Banner({ icon: Icon, link, children }: BannerProps): ReactNode {
  return (
    <p className="flex items-center justify-center gap-2 border-b bg-warn/8 px-3 py-1.5 text-xs text-soft">
      <Icon className="size-3.5 text-warn" />
      {children}
      {link && (
        <Link href={link.href} className="shrink-0 font-medium text-ink underline">
          {link.label}
        </Link>
      )}
    </p>
  );
}
