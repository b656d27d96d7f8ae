import type { ReactNode } from "react";
import { shortId } from "../../../../../_lib/format";
import { Moment } from "../../../../../_ui/time";
import { CheckApproval, Checks } from "./checks";
import { OwnerActions } from "./owner-actions";
import type { Review } from "./review";

type Action = Review["change"]["actions"][number];

function describe({ kind, commit, branch }: Action): string {
  const words = {
    commit: `Committed as ${shortId(commit ?? "")}`,
    push: `Pushed ${branch ?? ""}`,
    pull_request: "Pull request opened",
    compare: "Pushed for a pull request",
    revert: "Reverted",
  };
  return words[kind];
}

function History({ actions }: { actions: Action[] }): ReactNode {
  const latestOfKind = new Map(actions.map((action) => [action.kind, action]));
  return (
    <ul aria-label="History" className="flex flex-wrap gap-x-4 text-xs wrap-anywhere text-muted">
      {[...latestOfKind.values()].map((action) => (
        <li key={action.kind}>
          {action.url ? (
            <a href={action.url} target="_blank" rel="noreferrer" className="font-medium text-accent-ink underline">
              {describe(action)}
            </a>
          ) : (
            <span className="font-medium text-ink">{describe(action)}</span>
          )}{" "}
          by {action.user.name}, <Moment at={action.createdAt} />
        </li>
      ))}
    </ul>
  );
}

/** `obstacle` is why the device cannot say how the folder stands. */
export function StatusBar({ review, obstacle }: { review: Review; obstacle: string | undefined }): ReactNode {
  const { checks, actions, canAct, canCheck } = review.change;
  return (
    <footer className="shrink-0 space-y-1.5 border-t px-3 py-2 md:px-5">
      {checks[0]?.status === "waiting" && <CheckApproval runId={checks[0].runId} />}
      <div className="flex min-h-7 flex-wrap items-center gap-x-4 gap-y-2">
        <Checks review={review} />
        {canAct && <OwnerActions review={review} />}
        {obstacle && (canAct || canCheck) && (
          <p role="status" className="ml-auto min-w-0 text-xs wrap-anywhere text-warn">
            {obstacle}
          </p>
        )}
      </div>
      {actions.length > 0 && <History actions={actions} />}
    </footer>
  );
}
