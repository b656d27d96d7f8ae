"use client";

import type { ReactNode } from "react";
import { List } from "../../../../_ui/list";
import { ErrorNote } from "../../../../_ui/note";
import { Section } from "../../../../_ui/section";
import { useMembers } from "../../_shell/queries";
import { useWorkspace } from "../../_shell/workspace";
import { Invitations } from "./invitations";
import { MemberRow } from "./member-row";

export default function MembersPage(): ReactNode {
  const { isAdmin } = useWorkspace();
  const { data, error } = useMembers();
  return (
    <>
      {isAdmin && <Invitations />}
      <Section title="Members" lead={isAdmin ? undefined : "An owner or an admin can invite more people."}>
        <ErrorNote error={error} />
        {data && (
          <List label="Members">
            {data.map((member) => (
              <MemberRow key={member.id} member={member} />
            ))}
          </List>
        )}
      </Section>
    </>
  );
}
