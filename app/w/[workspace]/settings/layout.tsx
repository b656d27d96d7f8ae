"use client";

import { useSelectedLayoutSegment } from "next/navigation";
import type { ReactNode } from "react";
import { LazyLink } from "../../../_ui/lazy-link";
import { PageBody, PageHeader } from "../_shell/page-frame";
import { useWorkspace } from "../_shell/workspace";

const PAGES = [
  { segment: null, label: "Profile" },
  { segment: "notifications", label: "Notifications" },
  { segment: "tokens", label: "API tokens" },
  { segment: "members", label: "Members" },
  { segment: "policy", label: "Policy" },
  { segment: "usage", label: "Usage" },
  { segment: "audit", label: "Audit log", forAdmins: true },
  { segment: "workspace", label: "Workspace" },
];

export default function SettingsLayout({ children }: { children: ReactNode }): ReactNode {
  const { base, isAdmin } = useWorkspace();
  const current = useSelectedLayoutSegment();
  return (
    <>
      <PageHeader title="Settings" />
      <nav aria-label="Settings" className="flex shrink-0 flex-wrap gap-1 border-b px-3 py-2 md:px-5">
        {PAGES.filter(({ forAdmins }) => isAdmin || !forAdmins).map(({ segment, label }) => (
          <LazyLink
            key={label}
            href={segment ? `${base}/settings/${segment}` : `${base}/settings`}
            aria-current={segment === current ? "page" : undefined}
            className="flex h-7 items-center rounded-md px-2.5 font-medium text-soft hover:bg-hover aria-[current]:bg-active aria-[current]:text-ink pointer-coarse:h-9"
          >
            {label}
          </LazyLink>
        ))}
      </nav>
      <PageBody key={current}>{children}</PageBody>
    </>
  );
}
