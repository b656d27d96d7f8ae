import { clip, type ChangeState } from "@muster/connector/protocol";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { FileLine } from "../../../../../_diff/file-label";
import { api } from "../../../../../_lib/api";
import { plural } from "../../../../../_lib/format";
import { refresh } from "../../../../../_lib/live/live";
import { store, useStored } from "../../../../../_lib/stored";
import { CheckVerdict } from "../../../../../_run/check";
import { Button } from "../../../../../_ui/button";
import { TextAreaField } from "../../../../../_ui/field";
import { Note } from "../../../../../_ui/note";
import { useReviewKey } from "./drafts";
import { FormDialog } from "../../../../../_ui/form-dialog";
import type { Review } from "./review";

const LISTED_FILES = 6;

export function suggestedTitle({ run }: Review): string {
  return clip(run.thread?.title ?? run.summary, 72);
}

interface CommitDialogProps {
  review: Review;
  state: ChangeState;
  onClose: () => void;
}

export function CommitDialog({ review, state: live, onClose }: CommitDialogProps): ReactNode {
  const { run, change, shown } = review;
  // What is committed is what this dialog showed, even if the device tells of something newer meanwhile.
  const [{ tree, head, branch, uncommitted, entangled }] = useState(live);
  const messageKey = useReviewKey(run.id, "commit");
  const typed = useStored(messageKey);
  const commit = useMutation(
    api.changes.commit.mutationOptions({
      onSuccess() {
        store(messageKey, "");
        onClose();
      },
      onSettled: () => void refresh(api.changes.pathKey()),
    }),
  );
  const isReviewed = uncommitted.before === shown.before && uncommitted.after === shown.after;
  const check = change.checks.find(({ result }) => result?.tree === tree) ?? change.checks[0];
  const showAll = (): void => {
    review.showUncommitted();
    onClose();
  };

  return (
    <FormDialog
      title={`Commit ${plural(uncommitted.fileCount, "file")} to ${branch ?? "a detached HEAD"}`}
      action="Commit"
      request={commit}
      disabled={entangled.length > 0}
      onSubmit={(field) => commit.mutate({ runId: run.id, tree, head, message: field("message") })}
      onClose={onClose}
    >
      <TextAreaField
        label="Message"
        name="message"
        required
        defaultValue={typed || suggestedTitle(review)}
        onChange={({ target }) => store(messageKey, target.value)}
      />
      <ul className="rounded-lg border px-3 py-1 *:flex *:min-h-7 *:items-center *:gap-2">
        {uncommitted.files.slice(0, LISTED_FILES).map((file) => (
          <li key={file.path}>
            <FileLine file={file} />
          </li>
        ))}
        {uncommitted.fileCount > LISTED_FILES && (
          <li className="text-muted">and {plural(uncommitted.fileCount - LISTED_FILES, "more file")}</li>
        )}
      </ul>
      {check && <CheckVerdict check={check} tree={tree} />}
      {entangled.length > 0 && (
        <Note tone="error">
          Your own unsaved edits are mixed with the agent’s in {entangled.join(", ")}. Commit these on {run.device.name}
          .
        </Note>
      )}
      {!isReviewed && (
        <Note
          tone="warning"
          action={
            <Button size="small" onClick={showAll}>
              Review it
            </Button>
          }
        >
          The commit takes all uncommitted work, which is not the same as the diff on screen.
        </Note>
      )}
    </FormDialog>
  );
}
