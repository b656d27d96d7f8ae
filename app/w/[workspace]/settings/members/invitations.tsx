import { useMutation, useQuery } from "@tanstack/react-query";
import { Link2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { api, client, type Role } from "../../../../_lib/api";
import { plural } from "../../../../_lib/format";
import { ROLE_LOOKS } from "../../../../_lib/roles";
import { ThingAvatar } from "../../../../_ui/avatar";
import { Button } from "../../../../_ui/button";
import { ConfirmButton } from "../../../../_ui/confirm-button";
import { onFields, SelectField } from "../../../../_ui/field";
import { List, ListRow } from "../../../../_ui/list";
import { ErrorNote } from "../../../../_ui/note";
import { Section } from "../../../../_ui/section";
import { ShownOnce } from "../../../../_ui/shown-once";
import { Moment } from "../../../../_ui/time";
import { useWorkspace } from "../../_shell/workspace";
import { RoleOptions } from "./role-options";

const LIFETIMES = [1, 7, 30];

export function Invitations(): ReactNode {
  const { workspace, managedRoles } = useWorkspace();
  const [role, setRole] = useState<Role>("member");
  const { data, error } = useQuery(api.invites.list.queryOptions({ workspace }));
  const create = useMutation(api.invites.create.mutationOptions({ gcTime: 0 }));

  async function revoke(inviteId: string): Promise<void> {
    await client.invites.revoke.mutate({ inviteId });
    if (create.data?.id === inviteId) create.reset();
  }

  return (
    <Section title="Invite someone" lead="Each link lets one person join. Send it to them yourself.">
      <form
        className="grid grid-cols-2 items-end gap-3 sm:grid-cols-[9rem_9rem_max-content]"
        onSubmit={onFields((field) => create.mutate({ workspace, role, days: Number(field("days")) }))}
      >
        <SelectField
          label="Invite as"
          value={role}
          onChange={({ target }) => setRole(managedRoles[target.selectedIndex] ?? role)}
        >
          <RoleOptions />
        </SelectField>
        <SelectField label="Expires in" name="days" defaultValue={7}>
          {LIFETIMES.map((days) => (
            <option key={days} value={days}>
              {plural(days, "day")}
            </option>
          ))}
        </SelectField>
        <Button type="submit" variant="primary" className="max-sm:col-span-2" disabled={create.isPending}>
          Create link
        </Button>
      </form>
      <p className="text-xs text-muted">
        {ROLE_LOOKS[role].name}: {ROLE_LOOKS[role].may}
      </p>
      <ErrorNote error={create.error ?? error} />
      {create.data && (
        <ShownOnce text={create.data.url} what="Invitation link">
          Copy the link now. It will not be shown again.
        </ShownOnce>
      )}
      {data && data.items.length > 0 && (
        <List label="Open invitations">
          {data.items.map(({ id, role, creator, expiresAt }) => (
            <ListRow
              key={id}
              icon={<ThingAvatar icon={Link2} />}
              title={`${ROLE_LOOKS[role].name} invitation`}
              facts={[
                `By ${creator.name}`,
                <>
                  expires <Moment at={expiresAt} />
                </>,
              ]}
              actions={
                <ConfirmButton
                  action="Revoke"
                  object={`the ${role} invitation`}
                  consequence="Its link stops working."
                  onConfirm={() => revoke(id)}
                />
              }
            />
          ))}
        </List>
      )}
    </Section>
  );
}
