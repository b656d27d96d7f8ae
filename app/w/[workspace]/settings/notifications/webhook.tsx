import { useMutation, useQuery } from "@tanstack/react-query";
import { Webhook as WebhookIcon } from "lucide-react";
import type { ReactNode } from "react";
import { api, client } from "../../../../_lib/api";
import { ThingAvatar } from "../../../../_ui/avatar";
import { Button } from "../../../../_ui/button";
import { ConfirmButton } from "../../../../_ui/confirm-button";
import { Input, onFields } from "../../../../_ui/field";
import { List, ListRow } from "../../../../_ui/list";
import { ErrorNote, Note } from "../../../../_ui/note";
import { ShownOnce } from "../../../../_ui/shown-once";
import { Moment } from "../../../../_ui/time";
import { useWorkspace } from "../../_shell/workspace";

export function Webhook(): ReactNode {
  const { workspace } = useWorkspace();
  const { data: hook, error, refetch } = useQuery(api.webhooks.get.queryOptions({ workspace }, { staleTime: 0 }));
  const set = useMutation(api.webhooks.set.mutationOptions({ gcTime: 0, onSuccess: () => refetch() }));
  const test = useMutation(api.webhooks.test.mutationOptions({ onSuccess: () => refetch() }));

  async function remove(): Promise<void> {
    await client.webhooks.remove.mutate({ workspace });
    set.reset();
    await refetch();
  }

  return (
    <>
      {hook === null && (
        <form className="flex gap-2" onSubmit={onFields((field) => set.mutate({ workspace, url: field("url") }))}>
          <Input
            name="url"
            type="url"
            aria-label="Webhook URL"
            placeholder="https://hooks.slack.com/services/…"
            required
          />
          <Button type="submit" disabled={set.isPending}>
            Add webhook
          </Button>
        </form>
      )}
      {hook && (
        <List label="Webhook">
          <ListRow
            icon={<ThingAvatar icon={WebhookIcon} />}
            title={hook.host}
            facts={[
              hook.lastTriedAt ? (
                <span role="status">
                  {hook.lastError ? "Failed" : "Delivered"} <Moment at={hook.lastTriedAt} />
                </span>
              ) : (
                "Nothing sent yet"
              ),
            ]}
            actions={
              <>
                <Button size="small" disabled={test.isPending} onClick={() => test.mutate({ workspace })}>
                  Send a test
                </Button>
                <ConfirmButton
                  action="Remove"
                  object={hook.host}
                  consequence="Nothing more is sent there, and the signing secret is forgotten."
                  onConfirm={remove}
                />
              </>
            }
          />
        </List>
      )}
      {hook?.lastError && <Note tone="warning">{hook.lastError}</Note>}
      <ErrorNote error={set.error ?? test.error ?? error} />
      {set.data && (
        <ShownOnce text={set.data.secret} what="Signing secret">
          If the receiver checks signatures, copy the secret now. It will not be shown again.
        </ShownOnce>
      )}
    </>
  );
}
