import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, type RunDetails } from "../../../../_lib/api";
import { refresh } from "../../../../_lib/live/live";
import { CopyField } from "../../../../_ui/copy";
import { Dialog } from "../../../../_ui/dialog";
import { ErrorNote } from "../../../../_ui/note";
import { Segmented } from "../../../../_ui/segmented";

const AUDIENCES = [
  { id: "private", name: "Private" },
  { id: "shared", name: "Everyone in the workspace" },
];

function audienceOf({ thread, isShared, canShare }: RunDetails): string {
  if (thread) return `The link opens for whoever can read “${thread.title}”, and for the agent’s owner.`;
  if (isShared)
    return "Everyone in the workspace can read its prompt, output and changes, and the runs that it started.";
  if (canShare) return "The link opens only for you and the agent’s owner.";
  return "It is private. A run outside a thread can be shared by its requester, once it has ended.";
}

export default function ShareDialog({ run, onClose }: { run: RunDetails; onClose: () => void }): ReactNode {
  const share = useMutation(api.runs.share.mutationOptions({ onSuccess: () => refresh(api.runs.get.pathKey()) }));
  const isShared = share.isPending ? share.variables.shared : run.isShared;
  return (
    <Dialog title="Share this run" onClose={onClose}>
      <div className="space-y-3">
        {run.canShare && (
          <Segmented
            label="Who can open it"
            choices={AUDIENCES}
            value={isShared ? "shared" : "private"}
            onChange={(id) => share.mutate({ runId: run.id, shared: id === "shared" })}
          />
        )}
        <p role="status" className="min-h-10 wrap-anywhere text-soft">
          {audienceOf(run)}
        </p>
        <ErrorNote error={share.error} />
        <CopyField text={location.origin + location.pathname} what="Link" />
      </div>
    </Dialog>
  );
}
