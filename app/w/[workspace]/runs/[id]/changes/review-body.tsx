import { useQuery } from "@tanstack/react-query";
import { CircleCheck, GitBranch, Unplug } from "lucide-react";
import Link from "next/link";
import { useSearchParams } from "next/navigation";
import { useState, type ReactNode } from "react";
import { api } from "../../../../../_lib/api";
import { explain } from "../../../../../_lib/errors";
import { shortId } from "../../../../../_lib/format";
import { Button, buttonClass } from "../../../../../_ui/button";
import { Empty } from "../../../../../_ui/empty";
import { showFilters } from "../../../../../_ui/filter";
import { Segmented } from "../../../../../_ui/segmented";
import { LoadFailure } from "../../../_shell/page-frame";
import { useWorkspace } from "../../../_shell/workspace";
import { DiffPane, TOOLBAR } from "./diff-pane";
import type { Drafts } from "./drafts";
import type { Review } from "./review";
import { StatusBar } from "./status-bar";

const SCOPES = [
  { id: "run", name: "This run" },
  { id: "uncommitted", name: "Uncommitted" },
] as const;
const BANNER = "flex min-h-10 items-center gap-3 border-b bg-warn/6 px-3 py-1 md:px-5";

export function ReviewBody({ run, change, drafts }: Pick<Review, "run" | "change"> & { drafts: Drafts }): ReactNode {
  const { base } = useWorkspace();
  const runId = run.id;
  const scope = useSearchParams().get("scope") === "uncommitted" ? "uncommitted" : "run";
  // A run's diff never changes, and is too large to read again with the rest.
  const own = useQuery({ ...api.changes.diff.queryOptions({ runId }), staleTime: "static", enabled: scope === "run" });
  const now = useQuery({
    ...api.changes.state.queryOptions({ runId }),
    staleTime: 0,
    retry: false,
    enabled: change.canSeeFolder,
  });
  const state = now.isError ? undefined : now.data;

  // The uncommitted work stays as it was first shown: nothing may change unseen between reading and committing.
  const [held, hold] = useState<typeof state>();
  const settled = now.isFetchedAfterMount && state;
  if (scope === "uncommitted" && settled && settled !== held && (!held || settled.uncommitted.fileCount === 0))
    hold(settled);
  const setScope = (id: string): void => {
    hold(undefined);
    showFilters(new URLSearchParams(id === "run" ? {} : { scope: id }));
  };

  const pinned = scope === "uncommitted" ? held : undefined;
  const diff = scope === "run" ? own.data : pinned?.uncommitted;
  const { before, after } = diff ?? change;
  const shown = { before, after, tree: pinned?.tree ?? change.after };
  const review = { run, change, state, shown, showUncommitted: () => setScope("uncommitted") };
  const obstacle = now.error ? explain(now.error) : undefined;

  const toolbar = (
    <>
      {change.canSeeFolder && <Segmented label="What to show" choices={SCOPES} value={scope} onChange={setScope} />}
      <p className="flex min-w-0 items-center gap-1.5 text-xs text-muted max-sm:hidden">
        <GitBranch className="size-3.5!" />
        <span className="truncate">{(pinned ?? change).branch ?? "No branch"}</span>
        <span className="shrink-0">· tree {shortId(shown.tree)}</span>
      </p>
    </>
  );

  function instead(): ReactNode {
    if (scope === "run") return <LoadFailure query={own} />;
    if (diff) {
      return (
        <Empty icon={CircleCheck} title="Nothing is uncommitted">
          All of this work has been committed or reverted.
        </Empty>
      );
    }
    const retry = <Button onClick={() => void now.refetch()}>Try again</Button>;
    return (
      obstacle && (
        <Empty icon={Unplug} title="The folder cannot be read" action={retry}>
          {obstacle}
        </Empty>
      )
    );
  }

  return (
    <>
      {scope === "run" && change.latestRunId !== runId && (
        <div className={BANNER}>
          <p className="flex-1">A later run has changed this folder again.</p>
          <Link href={`${base}/runs/${change.latestRunId}/changes`} className={buttonClass({ size: "small" })}>
            Review the latest
          </Link>
        </div>
      )}
      {pinned && state && (state.tree !== pinned.tree || state.head !== pinned.head) && (
        <div role="status" className={BANNER}>
          <p className="flex-1">The files have changed since this was shown.</p>
          <Button size="small" onClick={() => hold(state)}>
            Show them as they are
          </Button>
        </div>
      )}
      {diff && diff.fileCount > 0 ? (
        <DiffPane key={before + after} runId={runId} diff={diff} drafts={drafts} canComment={change.canFollowUp}>
          {toolbar}
        </DiffPane>
      ) : (
        <>
          <div className={TOOLBAR}>{toolbar}</div>
          <div className="flex min-h-0 flex-1">{instead()}</div>
        </>
      )}
      {change.canSeeFolder && <StatusBar review={review} obstacle={obstacle} />}
    </>
  );
}
