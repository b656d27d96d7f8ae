import type { ReactNode } from "react";
import type { Outputs } from "../../../../_lib/api";
import { LazyLink } from "../../../../_ui/lazy-link";
import { Exact } from "../../../../_ui/text/exact";
import { Moment } from "../../../../_ui/time";
import { useWorkspace } from "../../_shell/workspace";

export function EntryRow({ entry }: { entry: Outputs["audit"]["list"]["items"][number] }): ReactNode {
  const { actorName, phrase, target, detail, tokenName, request, createdAt } = entry;
  const { base } = useWorkspace();
  return (
    <li className="flex items-baseline gap-3 px-4 py-2.5">
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p className="text-soft">
          <bdi className="font-medium text-ink">{actorName}</bdi> {phrase}{" "}
          <bdi className="font-medium text-ink">{target}</bdi>
        </p>
        <p className="text-xs text-muted">
          {[detail, tokenName && `Using the token ${tokenName}`].filter(Boolean).join(" · ")}
        </p>
        {request && (
          <LazyLink
            href={`${base}/runs/${request.runId}`}
            className="line-clamp-3 font-mono text-xs text-accent-ink hover:underline"
          >
            <Exact text={request.text} />
          </LazyLink>
        )}
      </div>
      <span className="text-xs text-muted tabular-nums">
        <Moment at={createdAt} />
      </span>
    </li>
  );
}
