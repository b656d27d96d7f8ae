import type { ChangeState } from "@muster/connector/protocol";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { api } from "../../../../../_lib/api";
import { plural } from "../../../../../_lib/format";
import { refresh } from "../../../../../_lib/live/live";
import { buttonClass } from "../../../../../_ui/button";
import { Dialog } from "../../../../../_ui/dialog";
import { TextAreaField, TextField } from "../../../../../_ui/field";
import { Note } from "../../../../../_ui/note";
import { suggestedTitle } from "./commit-dialog";
import { FormDialog } from "../../../../../_ui/form-dialog";
import type { Review } from "./review";

interface PublishProps {
  review: Review;
  state: ChangeState;
  onClose: () => void;
}

const onSettled = (): void => void refresh(api.changes.pathKey());

function LeftBehind({ state: { uncommitted } }: Pick<PublishProps, "state">): ReactNode {
  if (uncommitted.fileCount === 0) return null;
  return <Note tone="warning">Uncommitted work in {plural(uncommitted.fileCount, "file")} stays on the device.</Note>;
}

export function PushDialog({ review: { run }, state: live, onClose }: PublishProps): ReactNode {
  const [state] = useState(live);
  const push = useMutation(api.changes.push.mutationOptions({ onSuccess: onClose, onSettled }));
  return (
    <FormDialog
      title={`Push ${state.branch ?? "HEAD"}?`}
      action="Push"
      request={push}
      onSubmit={() => push.mutate({ runId: run.id, head: state.head ?? "" })}
      onClose={onClose}
    >
      <p className="wrap-anywhere text-soft">
        {run.device.name} sends {plural(state.unpushed, "commit")} to {state.remote}, with your git credentials and
        never by force.
      </p>
      <LeftBehind state={state} />
    </FormDialog>
  );
}

export function PullRequestDialog({ review, state: live, onClose }: PublishProps): ReactNode {
  const [state] = useState(live);
  const { run } = review;
  const open = useMutation(api.changes.openPullRequest.mutationOptions({ onSettled }));
  if (open.data) {
    const { url, opened } = open.data;
    return (
      <Dialog title={opened ? "The pull request is open" : "The branch is pushed"} onClose={onClose}>
        {!opened && (
          <p className="mb-4 text-soft">
            {run.device.name} could not open it with gh, so finish on the host’s own page.
          </p>
        )}
        <a href={url} target="_blank" rel="noreferrer" className={buttonClass({ variant: "primary" })}>
          Go to {new URL(url).host}
        </a>
      </Dialog>
    );
  }
  return (
    <FormDialog
      title="Open a pull request"
      action="Push and open"
      request={open}
      onSubmit={(field) =>
        open.mutate({ runId: run.id, head: state.head ?? "", title: field("title"), body: field("body") })
      }
      onClose={onClose}
    >
      <TextField label="Title" name="title" required maxLength={250} defaultValue={suggestedTitle(review)} />
      <TextAreaField
        label="Description"
        name="body"
        hint={`From ${state.branch ?? "HEAD"}, at ${state.remote ?? ""}.`}
      />
      <LeftBehind state={state} />
    </FormDialog>
  );
}
