import type { ReactNode } from "react";
import type { Outputs } from "../../../_lib/api";
import { Approval } from "../../../_run/approval";
import { Question } from "../../../_run/question";
import { LazyLink } from "../../../_ui/lazy-link";
import { Moment } from "../../../_ui/time";
import { useWorkspace } from "../_shell/workspace";

export function OpenAsk({ ask }: { ask: Outputs["approvals"]["list"]["items"][number] }): ReactNode {
  const { base } = useWorkspace();
  const { event, run, createdAt } = ask;
  const href = run.thread ? `${base}/threads/${run.thread.id}` : `${base}/runs/${run.id}`;
  const agent = <span className="font-medium text-ink">{run.agent.name}</span>;
  return (
    <article className="space-y-1.5 pb-1">
      <p className="flex items-baseline justify-between gap-3 px-1 text-muted">
        {run.summary === null ? (
          <span className="truncate">{agent} · a private conversation</span>
        ) : (
          <LazyLink href={href} className="truncate hover:underline">
            {agent} · {run.thread?.title ?? run.summary}
          </LazyLink>
        )}
        <span className="text-xs">
          <Moment at={createdAt} />
        </span>
      </p>
      {event.type === "approval" && <Approval item={event} run={run} />}
      {event.type === "question" && <Question item={event} run={run} />}
    </article>
  );
}
