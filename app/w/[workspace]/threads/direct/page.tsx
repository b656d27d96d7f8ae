"use client";

import { useState, type ReactNode } from "react";
import { AgentAvatar, PersonAvatar } from "../../../../_ui/avatar";
import { Input } from "../../../../_ui/field";
import { List, ListRow } from "../../../../_ui/list";
import { Presence } from "../../../../_ui/presence";
import { LoadFailure, PageBody, PageHeader } from "../../_shell/page-frame";
import { useAgents, useMembers } from "../../_shell/queries";
import { useWorkspace } from "../../_shell/workspace";
import { AgentPresence } from "../../agents/agent-presence";
import { ViewersOnlyRead } from "../viewers-only-read";
import { MessageButton } from "./message-button";

export default function NewDirectPage(): ReactNode {
  const { canWrite } = useWorkspace();
  return (
    <>
      <PageHeader title="New direct message" />
      {canWrite ? <Directory /> : <ViewersOnlyRead />}
    </>
  );
}

function Directory(): ReactNode {
  const { user } = useWorkspace().me;
  const [members, agents] = [useMembers(), useAgents()];
  const [query, setQuery] = useState("");
  if (!members.data) return <LoadFailure query={members} />;
  if (!agents.data) return <LoadFailure query={agents} />;

  const fits = (names: string): boolean => names.toLowerCase().includes(query.trim().toLowerCase());
  const rows = [
    ...members.data
      .filter(({ id, name, handle }) => id !== user.id && fits(`${name} @${handle}`))
      .map(({ id, name, handle, online }) => (
        <ListRow
          key={id}
          icon={<PersonAvatar name={name} />}
          title={name}
          badge={<Presence online={online} />}
          facts={[`@${handle}`]}
          actions={<MessageButton name={name} to={{ userId: id }} />}
        />
      )),
    ...agents.data
      .filter(({ name }) => fits(`@${name}`))
      .map((agent) => (
        <ListRow
          key={agent.id}
          icon={<AgentAvatar />}
          title={agent.name}
          badge={<AgentPresence agent={agent} />}
          facts={[`on ${agent.device.name}`, !agent.canUse && `ask ${agent.owner.name} to share it`]}
          actions={agent.canUse && <MessageButton name={agent.name} to={{ agentId: agent.id }} />}
        />
      )),
  ];
  return (
    <PageBody>
      <Input
        type="search"
        aria-label="Find a person or an agent"
        placeholder="Find a person or an agent"
        className="mb-4"
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      {rows.length > 0 ? (
        <List label="People and agents">{rows}</List>
      ) : (
        <p className="py-8 text-center text-muted">
          {query ? "Nobody has that name." : "Invite someone or add an agent first."}
        </p>
      )}
    </PageBody>
  );
}
