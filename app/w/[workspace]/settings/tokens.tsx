import { useMutation, useQuery } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { useState, type ReactNode } from "react";
import { api, client } from "../../../_lib/api";
import { refresh } from "../../../_lib/live/live";
import { ThingAvatar } from "../../../_ui/avatar";
import { Button } from "../../../_ui/button";
import { ConfirmButton } from "../../../_ui/confirm-button";
import { CopyField } from "../../../_ui/copy";
import { Input, onFields } from "../../../_ui/field";
import { List, ListRow } from "../../../_ui/list";
import { ErrorNote } from "../../../_ui/note";
import { Moment } from "../../../_ui/time";
import { useWorkspace } from "../_shell/workspace";

export function Tokens(): ReactNode {
  const { workspace } = useWorkspace();
  const [name, setName] = useState("");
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
    <div className="space-y-3">
      <form className="flex gap-2" onSubmit={onFields(() => create.mutate({ workspace, name }))}>
        <Input
          aria-label="Token name"
          placeholder="What is it for?"
          required
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <Button type="submit" disabled={create.isPending}>
          Create token
        </Button>
      </form>
      <ErrorNote error={create.error ?? error} />
      {create.data && (
        <div className="space-y-2 rounded-xl border border-good/30 bg-good/5 p-3">
          <p role="status" className="font-medium">
            Copy the token now. It will not be shown again.
          </p>
          <CopyField text={create.data.token} what="New token" />
        </div>
      )}
      {data && data.items.length > 0 && (
        <List label="API tokens">
          {data.items.map(({ id, name, createdAt, lastUsedAt }) => (
            <ListRow
              key={id}
              icon={<ThingAvatar icon={KeyRound} />}
              title={name}
              facts={[
                <>
                  Created <Moment at={createdAt} />
                </>,
                lastUsedAt ? (
                  <>
                    last used <Moment at={lastUsedAt} />
                  </>
                ) : (
                  "never used"
                ),
              ]}
              actions={
                <ConfirmButton
                  action="Revoke"
                  object={name}
                  consequence="Whatever uses this token loses access at once. This cannot be undone."
                  onConfirm={() => revoke(id)}
                />
              }
            />
          ))}
        </List>
      )}
    </div>
  );
}
