import type { ReactNode } from "react";
import { Checkbox } from "../../../_ui/checkbox";
import { useMembers } from "../_shell/queries";
import { useWorkspace } from "../_shell/workspace";

interface PeoplePickerProps {
  userIds: string[];
  withoutViewers?: boolean;
  onChange: (userIds: string[]) => void;
}

/** Any of the workspace's other members. */
export function PeoplePicker({ userIds, withoutViewers, onChange }: PeoplePickerProps): ReactNode {
  const { user } = useWorkspace().me;
  const others = useMembers().data?.filter(({ id, role }) => id !== user.id && !(withoutViewers && role === "viewer"));
  return (
    <div role="group" aria-label="People" className="max-h-44 overflow-y-auto rounded-lg border px-3 py-1.5">
      {others?.length === 0 && <p className="py-1 text-muted">Nobody else is in this workspace yet.</p>}
      {others?.map(({ id, name, handle }) => (
        <Checkbox
          key={id}
          label={name}
          hint={`@${handle}`}
          checked={userIds.includes(id)}
          onChange={({ target }) =>
            onChange(target.checked ? [...userIds, id] : userIds.filter((other) => other !== id))
          }
        />
      ))}
    </div>
  );
}
