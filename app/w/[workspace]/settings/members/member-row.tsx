import { useState, type ReactNode } from "react";
import { client, type Member, type Role } from "../../../../_lib/api";
import { ROLE_LOOKS } from "../../../../_lib/roles";
import { PersonAvatar } from "../../../../_ui/avatar";
import { ConfirmButton } from "../../../../_ui/confirm-button";
import ConfirmDialog from "../../../../_ui/confirm-dialog";
import { Select } from "../../../../_ui/field";
import { ListRow } from "../../../../_ui/list";
import { Presence } from "../../../../_ui/presence";
import { useWorkspace } from "../../_shell/workspace";
import { RoleOptions } from "./role-options";

function consequenceOf(role: Role): string {
  const loss =
    role === "viewer" ? " Their runs stop, their devices are unpaired, and agents are no longer shared with them." : "";
  return ROLE_LOOKS[role].may + loss;
}

export function MemberRow({ member }: { member: Member }): ReactNode {
  const { id: userId, name, email, handle, role, online } = member;
  const { workspace, managedRoles, me } = useWorkspace();
  const [wanted, setWanted] = useState<Role>();
  const isMe = userId === me.user.id;

  const controls = (
    <div className="flex gap-1.5 max-sm:flex-col sm:items-center">
      {!isMe && (
        <ConfirmButton
          action="Remove"
          object={name}
          consequence="They lose this workspace at once: their runs stop, their tokens end and their devices are unpaired. What they wrote stays."
          onConfirm={() => client.members.remove.mutate({ workspace, userId })}
        />
      )}
      <Select
        small
        aria-label={`Role of ${name}`}
        className="w-22 max-sm:order-first"
        value={role}
        onChange={({ target }) => setWanted(managedRoles[target.selectedIndex])}
      >
        <RoleOptions />
      </Select>
    </div>
  );

  return (
    <ListRow
      icon={<PersonAvatar name={name} />}
      title={isMe ? `${name} (you)` : name}
      badge={<Presence online={online} />}
      facts={[`@${handle}`, email]}
      actions={
        managedRoles.includes(role) ? controls : <span className="text-xs text-soft">{ROLE_LOOKS[role].name}</span>
      }
    >
      {wanted && (
        <ConfirmDialog
          action="Change"
          object={`${name} to ${wanted}`}
          consequence={consequenceOf(wanted)}
          onConfirm={() => client.members.setRole.mutate({ workspace, userId, role: wanted })}
          onClose={() => setWanted(undefined)}
        />
      )}
    </ListRow>
  );
}
