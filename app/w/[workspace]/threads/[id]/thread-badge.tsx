import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import type { Thread } from "../../../../_lib/api";
import { plural } from "../../../../_lib/format";
import { Presence } from "../../../../_ui/presence";
import { usePartner } from "../partner";

/** Who is on the other side, for a thread that is not open to all. */
export function ThreadBadge({ thread }: { thread: Thread }): ReactNode {
  const { person, agent } = usePartner(thread);
  const partner = person ?? agent;
  if (partner) return <Presence online={partner.online} />;
  if (thread.kind !== "private") return null;
  return (
    <span className="flex shrink-0 items-center gap-1.5 text-xs text-muted">
      <Lock className="size-3!" /> Private · {plural(thread.members.length, "member")}
    </span>
  );
}
