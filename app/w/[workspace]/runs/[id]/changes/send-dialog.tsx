import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { v4 as uuid } from "uuid";
import { FilePath } from "../../../../../_diff/file-label";
import { api, type Run } from "../../../../../_lib/api";
import { plural } from "../../../../../_lib/format";
import { store, useStored } from "../../../../../_lib/stored";
import { IconButton } from "../../../../../_ui/button";
import { TextAreaField } from "../../../../../_ui/field";
import { useWorkspace } from "../../../_shell/workspace";
import { describeLines, useReviewKey, type Drafts } from "./drafts";
import { FormDialog } from "../../../../../_ui/form-dialog";

export function SendDialog({ run, drafts, onClose }: { run: Run; drafts: Drafts; onClose: () => void }): ReactNode {
  const { base } = useWorkspace();
  const router = useRouter();
  const noteKey = useReviewKey(run.id, "note");
  const note = useStored(noteKey);
  // The same for every try, since one that seemed to fail may have got through.
  const [id] = useState(() => uuid());
  const comments = drafts.written;
  const discard = (ids: string[]): void => drafts.update((all) => all.filter((draft) => !ids.includes(draft.id)));
  const send = useMutation(
    api.changes.followUp.mutationOptions({
      onSuccess({ runId }) {
        discard(comments.map((comment) => comment.id));
        store(noteKey, "");
        onClose();
        router.push(run.thread ? `${base}/threads/${run.thread.id}` : `${base}/runs/${runId}`);
      },
    }),
  );

  return (
    <FormDialog
      title={`Send ${plural(comments.length, "comment")} to @${run.agent.name}`}
      action="Send"
      request={send}
      disabled={comments.length === 0}
      onSubmit={() => send.mutate({ id, runId: run.id, comments, note })}
      onClose={onClose}
    >
      <TextAreaField
        label="On the whole (optional)"
        hint="The agent gets one message, with the file, the lines and the code of each comment."
        value={note}
        onChange={({ target }) => store(noteKey, target.value)}
      />
      <ul className="divide-y rounded-lg border">
        {comments.map((comment) => (
          <li key={comment.id} className="flex items-start gap-2 py-2 pr-1.5 pl-3">
            <div className="min-w-0 flex-1">
              <p className="flex gap-1.5 text-xs">
                <FilePath path={comment.path} />
                <span className="shrink-0 text-muted">{describeLines(comment)}</span>
              </p>
              <p className="line-clamp-3 wrap-anywhere whitespace-pre-line">{comment.text}</p>
            </div>
            <IconButton icon={Trash2} label="Delete the comment" onClick={() => discard([comment.id])} />
          </li>
        ))}
      </ul>
    </FormDialog>
  );
}
