import type { ReactNode } from "react";
import { client, type ThreadDetails } from "../../../../_lib/api";
import { PersonAvatar } from "../../../../_ui/avatar";
import { Button } from "../../../../_ui/button";
import { ConfirmButton } from "../../../../_ui/confirm-button";
import { DialogSection } from "../../../../_ui/dialog-section";
import { onFields, Select } from "../../../../_ui/field";
import { Presence } from "../../../../_ui/presence";
import { toastError } from "../../../../_ui/toast";
import { useMembers } from "../../_shell/queries";
import { useWorkspace } from "../../_shell/workspace";
import { useThreadChange } from "../use-thread-change";

interface ThreadMembersProps {
  thread: ThreadDetails;
  leaveBy: (action: () => Promise<unknown>) => Promise<void>;
}

export function ThreadMembers({
  thread: { id: threadId, title, members, canManage },
  leaveBy,
}: ThreadMembersProps): ReactNode {
  const { me, canWrite } = useWorkspace();
  const everyone = useMembers().data ?? [];
  const outside = everyone.filter(({ id }) => !members.some((member) => member.id === id));
  const change = useThreadChange(toastError);
  const add = onFields((field) =>
    change.mutate(() => client.threads.addMember.mutate({ threadId, userId: field("person") })),
  );

  function control(userId: string, name: string): ReactNode {
    const remove = (): Promise<unknown> => client.threads.removeMember.mutate({ threadId, userId });
    if (userId === me.user.id) {
      return (
        members.length > 1 && (
          <ConfirmButton
            action="Leave"
            object={title}
            consequence="You can no longer read it, unless a member adds you again."
            onConfirm={() => leaveBy(remove)}
          />
        )
      );
    }
    return (
      canManage && (
        <ConfirmButton
          action="Remove"
          object={name}
          consequence="They can no longer read this thread, and their runs in it stop."
          onConfirm={remove}
        />
      )
    );
  }

  return (
    <DialogSection title="Members" hint="Whoever is added can read all that was said before.">
      <ul className="space-y-1.5">
        {members.map(({ id, name }) => (
          <li key={id} className="flex items-center gap-2.5">
            <PersonAvatar name={name} />
            <span className="truncate">{name}</span>
            <Presence online={everyone.some((person) => person.id === id && person.online)} />
            <span className="ml-auto">{control(id, name)}</span>
          </li>
        ))}
      </ul>
      {canWrite && outside.length > 0 && (
        <form className="flex gap-2" onSubmit={add}>
          <Select name="person" aria-label="Person to add" required className="flex-1">
            <option value="">Add someone…</option>
            {outside.map(({ id, name, handle }) => (
              <option key={id} value={id}>
                {name} (@{handle})
              </option>
            ))}
          </Select>
          <Button type="submit" disabled={change.isPending}>
            Add
          </Button>
        </form>
      )}
    </DialogSection>
  );
}
