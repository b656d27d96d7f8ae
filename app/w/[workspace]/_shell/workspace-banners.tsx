import { CirclePause, History } from "lucide-react";
import type { ReactNode } from "react";
import { Banner } from "./banner";
import { useWorkspace } from "./workspace";

export function WorkspaceBanners(): ReactNode {
  const { paused, awaitsReview, isAdmin, role, base } = useWorkspace();
  return (
    <div aria-live="polite">
      {paused && (
        <Banner
          icon={CirclePause}
          link={isAdmin ? { href: `${base}/settings/workspace`, label: "Settings" } : undefined}
        >
          All agents are paused. New runs wait until an admin resumes them.
        </Banner>
      )}
      {awaitsReview && role === "owner" && (
        <Banner icon={History} link={{ href: `${base}/settings/restore`, label: "Review" }}>
          This workspace was restored from a backup, which may have brought back revoked credentials.
        </Banner>
      )}
    </div>
  );
}
