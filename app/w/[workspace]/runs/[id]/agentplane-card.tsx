import { MODE_SUMMARIES } from "@muster/connector/protocol";
import { Ban, Route } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "../../../../_lib/format";
import type { AgentPlaneFacts } from "../../../../_lib/live/run-log";
import { Facts } from "../../../../_ui/facts";

export function AgentPlaneCard({ mode, task, blocked, blockedCount }: AgentPlaneFacts): ReactNode {
  return (
    <section aria-label="AgentPlane" className="my-2 rounded-lg border bg-raised shadow-control">
      <p className="flex h-11 items-center gap-2 px-3 font-medium">
        <Route className="text-muted" /> AgentPlane
      </p>
      <Facts
        className="border-t p-3"
        facts={{
          Mode: (
            <>
              {mode} <span className="text-muted">· {MODE_SUMMARIES[mode]}</span>
            </>
          ),
          Task: task ? <code>{task}</code> : <span className="text-muted">None named</span>,
          Blocked:
            blockedCount > 0 ? (
              <ul className="space-y-1">
                {blocked.map((title, index) => (
                  <li key={index} className="flex items-center gap-1.5">
                    <Ban className="size-3.5 shrink-0 text-muted" />
                    <code title={title} className="truncate">
                      {title}
                    </code>
                  </li>
                ))}
                {blockedCount > blocked.length && (
                  <li className="text-muted">
                    and {plural(blockedCount - blocked.length, "more call")} in the timeline
                  </li>
                )}
              </ul>
            ) : (
              mode === "enforce" && <span className="text-muted">Nothing</span>
            ),
        }}
      />
    </section>
  );
}
