import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api, client, type Inputs, queryClient, type ThreadDetails } from "../../../../_lib/api";
import { Button } from "../../../../_ui/button";
import { ConfirmButton } from "../../../../_ui/confirm-button";
import { Dialog } from "../../../../_ui/dialog";
import { DialogSection } from "../../../../_ui/dialog-section";
import { Input, onFields, Select, TextField } from "../../../../_ui/field";
import { toastError } from "../../../../_ui/toast";
import { useWorkspace } from "../../_shell/workspace";
import { useThreadChange } from "../use-thread-change";
import { ThreadAgents } from "./thread-agents";
import { ThreadMembers } from "./thread-members";

const READERS = {
  open: "Everyone in the workspace can read this thread.",
  private: "Only its members can read this thread.",
  direct: "Nobody else can read this conversation.",
};

const WORKTREE_CHOICES = [
  { value: null, name: "In a worktree once someone asks another’s agent" },
  { value: true, name: "In the thread’s own worktree" },
  { value: false, name: "In the owner’s checkout" },
];

export default function DetailsDialog({ thread, onClose }: { thread: ThreadDetails; onClose: () => void }): ReactNode {
  const { id: threadId, title, kind, archivedAt, chainTurns, chainTokens, canManage } = thread;
  const { base, canWrite } = useWorkspace();
  const router = useRouter();
  const change = useThreadChange(toastError);
  const update = (wanted: Omit<Inputs["threads"]["update"], "threadId">, onSuccess?: () => void): void =>
    change.mutate(() => client.threads.update.mutate({ threadId, ...wanted }), { onSuccess });

  /** The workspace's home leads to its latest thread, so the list must have dropped this one first. */
  async function leaveBy(action: () => Promise<unknown>): Promise<void> {
    await action();
    await queryClient.invalidateQueries(api.threads.list.pathFilter());
    router.push(base);
  }

  const saveBudget = onFields((field) =>
    update({ chainTurns: Number(field("turns")), chainTokens: Number(field("tokens")) || null }, onClose),
  );

  return (
    <Dialog title="Thread details" onClose={onClose}>
      <p className="-mt-2 pb-4 text-muted">
        {READERS[kind]}{" "}
        {kind !== "open" && "An agent’s owner also sees the runs on their device, with what the agent was told."}
      </p>
      {canWrite && kind !== "direct" && (
        <form className="flex gap-2 pb-4" onSubmit={onFields((field) => update({ title: field("title") }, onClose))}>
          <Input name="title" aria-label="Title" defaultValue={title} required maxLength={200} autoComplete="off" />
          <Button type="submit" disabled={change.isPending}>
            Rename
          </Button>
        </form>
      )}
      {kind === "private" && <ThreadMembers thread={thread} leaveBy={leaveBy} />}
      <ThreadAgents thread={thread} onClose={onClose} />
      {canWrite && (
        <>
          <DialogSection
            title="Worktree"
            hint="In a git repository, a worktree gives this thread a folder and a branch of its own. Only an agent’s owner can let other people’s requests into their checkout. Work already done stays where it is."
          >
            <Select
              aria-label="Where agents work"
              value={WORKTREE_CHOICES.findIndex(({ value }) => value === thread.worktree)}
              onChange={({ target }) => update({ worktree: WORKTREE_CHOICES[target.selectedIndex]?.value })}
            >
              {WORKTREE_CHOICES.map(({ name }, index) => (
                <option key={name} value={index}>
                  {name}
                </option>
              ))}
            </Select>
          </DialogSection>
          <DialogSection
            title="Hand-offs"
            hint="An agent can pass work on by mentioning another. A chain stops at this budget."
          >
            <form className="flex items-end gap-2" onSubmit={saveBudget}>
              <TextField
                label="Turns"
                name="turns"
                type="number"
                min={1}
                max={50}
                required
                defaultValue={chainTurns}
                className="w-20!"
              />
              <TextField
                label="Tokens"
                name="tokens"
                type="number"
                min={1}
                placeholder="No limit"
                defaultValue={chainTokens ?? ""}
                className="w-28!"
              />
              <Button type="submit" disabled={change.isPending}>
                Save
              </Button>
            </form>
          </DialogSection>
          <div className="flex justify-end gap-2 border-t pt-4">
            <Button size="small" disabled={change.isPending} onClick={() => update({ archived: !archivedAt }, onClose)}>
              {archivedAt ? "Restore" : "Archive"}
            </Button>
            {canManage && (
              <ConfirmButton
                action="Delete"
                object={title}
                consequence="Its messages, files and runs are deleted for everyone, and cannot be brought back. An agent’s owner keeps the runs that others started on their machine."
                onConfirm={() => leaveBy(() => client.threads.delete.mutate({ threadId }))}
              />
            )}
          </div>
        </>
      )}
    </Dialog>
  );
}
