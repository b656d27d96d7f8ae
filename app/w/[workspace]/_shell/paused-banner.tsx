import { CirclePause } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useWorkspace } from "./workspace";

export function PausedBanner(): ReactNode {
  const { paused, isAdmin, base } = useWorkspace();
  return (
    <div aria-live="polite">
      {paused && (
        <p className="flex items-center justify-center gap-2 border-b bg-warn/8 px-3 py-1.5 text-xs text-soft">
          <CirclePause className="size-3.5 text-warn" />
          All agents are paused. New runs wait until an admin resumes them.
          {isAdmin && (
            <Link href={`${base}/settings/workspace`} className="font-medium text-ink underline">
              Settings
            </Link>
          )}
        </p>
      )}
    </div>
  );
}
