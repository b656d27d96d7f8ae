import { GitCommitHorizontal, GitPullRequestArrow, Upload } from "lucide-react";
import { useState, type ReactNode } from "react";
import { api, client } from "../../../../../_lib/api";
import { plural } from "../../../../../_lib/format";
import { refresh } from "../../../../../_lib/live/live";
import { Button } from "../../../../../_ui/button";
import { ConfirmButton } from "../../../../../_ui/confirm-button";
import { CommitDialog } from "./commit-dialog";
import { PullRequestDialog, PushDialog } from "./publish-dialog";
import type { Review } from "./review";

const DIALOGS = { commit: CommitDialog, push: PushDialog, pullRequest: PullRequestDialog };

/** What only the device's owner may do. Each step is offered once the folder is ready for it. */
export function OwnerActions({ review }: { review: Review }): ReactNode {
  const { run, change, state } = review;
  const [open, setOpen] = useState<keyof typeof DIALOGS>();
  if (!state) return null;
  const Opened = open && DIALOGS[open];
  const done = (kind: string): boolean => change.actions.some((action) => action.kind === kind);
  const pushable = state.remote !== null && state.branch !== null && state.head !== null;

  async function revert(): Promise<void> {
    await client.changes.revert.mutate({ runId: run.id });
    void refresh(api.changes.pathKey());
  }

  return (
    <div className="ml-auto flex flex-wrap justify-end gap-2">
      {!done("revert") && (
        <ConfirmButton
          action="Revert"
          object="this run"
          consequence={`Its changes to ${plural(change.fileCount, "file")} are taken out on ${run.device.name}, and later changes stay. If they overlap, nothing is touched.${change.worktree ? "" : " Anything that you saved there during the run is in its diff, and is taken out too."}`}
          onConfirm={revert}
        />
      )}
      {pushable && state.unpushed > 0 && (
        <Button size="small" onClick={() => setOpen("push")}>
          <Upload /> Push
        </Button>
      )}
      {pushable && (state.unpushed > 0 || done("commit") || done("push")) && !done("pull_request") && (
        <Button size="small" onClick={() => setOpen("pullRequest")}>
          <GitPullRequestArrow /> Pull request
        </Button>
      )}
      {state.uncommitted.fileCount > 0 && (
        <Button size="small" variant="primary" onClick={() => setOpen("commit")}>
          <GitCommitHorizontal /> Commit
        </Button>
      )}
      {Opened && <Opened review={review} state={state} onClose={() => setOpen(undefined)} />}
    </div>
  );
}
