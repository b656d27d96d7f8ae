"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { api, client } from "../../../../_lib/api";
import { plural } from "../../../../_lib/format";
import { refresh } from "../../../../_lib/live/live";
import { Button } from "../../../../_ui/button";
import { onFields, SelectField, TextField } from "../../../../_ui/field";
import { List } from "../../../../_ui/list";
import { ErrorNote } from "../../../../_ui/note";
import { Section } from "../../../../_ui/section";
import { ShownOnce } from "../../../../_ui/shown-once";
import { useWorkspace } from "../../_shell/workspace";
import { TokenRow } from "./token-row";

const SCOPES = [
  { id: "read", name: "Read", may: "Reads what you can read, and changes nothing." },
  { id: "write", name: "Write", may: "Also posts, runs agents, approves and pairs devices, as far as you may." },
  { id: "admin", name: "Admin", may: "Also manages tokens, people and the workspace, as far as you may." },
] as const;
const LIFETIMES = [7, 30, 90, 365];

export default function TokensPage(): ReactNode {
  const { workspace, name: workspaceName } = useWorkspace();
  const [name, setName] = useState("");
  const [scope, setScope] = useState<(typeof SCOPES)[number]>(SCOPES[1]);
  const { data, error } = useQuery(api.tokens.list.queryOptions({ workspace }));
  const create = useMutation(
    api.tokens.create.mutationOptions({
      gcTime: 0,
      onSuccess: () => {
        setName("");
        void refresh(api.tokens.pathKey());
      },
    }),
  );

  async function revoke(tokenId: string): Promise<void> {
    await client.tokens.revoke.mutate({ tokenId });
    if (create.data?.id === tokenId) create.reset();
    await refresh(api.tokens.pathKey());
  }

  return (
    <Section title="API tokens" lead={`A token lets a script act in your name, in ${workspaceName} only.`}>
      <form
        className="grid items-end gap-3 sm:grid-cols-[1fr_7rem_7rem_auto]"
        onSubmit={onFields((field) => create.mutate({ workspace, name, scope: scope.id, days: Number(field("days")) }))}
      >
        <TextField
          label="Token name"
          placeholder="What is it for?"
          required
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <SelectField
          label="Scope"
          value={scope.id}
          onChange={({ target }) => setScope(SCOPES[target.selectedIndex] ?? scope)}
        >
          {SCOPES.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </SelectField>
        <SelectField label="Expires in" name="days" defaultValue={90}>
          {LIFETIMES.map((days) => (
            <option key={days} value={days}>
              {plural(days, "day")}
            </option>
          ))}
        </SelectField>
        <Button type="submit" variant="primary" disabled={create.isPending}>
          Create token
        </Button>
      </form>
      <p className="text-xs text-muted">
        {scope.name}: {scope.may}
      </p>
      <ErrorNote error={create.error ?? error} />
      {create.data && (
        <ShownOnce text={create.data.token} what="New token">
          Copy the token now. It will not be shown again.
        </ShownOnce>
      )}
      {data && data.items.length > 0 && (
        <List label="API tokens">
          {data.items.map((token) => (
            <TokenRow key={token.id} token={token} onRevoke={() => revoke(token.id)} />
          ))}
        </List>
      )}
    </Section>
  );
}
