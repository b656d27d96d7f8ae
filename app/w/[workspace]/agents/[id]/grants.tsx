import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, type Agent } from "../../../../_lib/api";
import { Button } from "../../../../_ui/button";
import { List } from "../../../../_ui/list";
import { ErrorNote } from "../../../../_ui/note";
import { Section } from "../../../../_ui/section";
import { Exact } from "../../../../_ui/text/exact";
import { Moment } from "../../../../_ui/time";

export function Grants({ agent: { id: agentId, device } }: { agent: Agent }): ReactNode {
  const grants = useQuery(api.policy.grants.queryOptions({ agentId }, { enabled: device.online, staleTime: 0 }));
  const revoke = useMutation(api.policy.revokeGrant.mutationOptions({ onSettled: () => grants.refetch() }));

  function content(): ReactNode {
    if (!device.online) return <p className="text-muted">{device.name} is offline. They show when it is back.</p>;
    if (!grants.data) return <ErrorNote error={grants.error} />;
    if (grants.data.items.length === 0) {
      return <p className="text-muted">None yet. When you allow a call, you can have the like allowed too.</p>;
    }
    return (
      <List label="Remembered approvals">
        {grants.data.items.map(({ id, covers, project, requester, threadId, threadTitle, createdAt }) => (
          <li key={id} className="flex items-center gap-3 px-4 py-3">
            <div id={id} className="min-w-0 flex-1 wrap-anywhere">
              <p className="whitespace-pre-wrap">
                Allows <Exact text={covers} />
              </p>
              <p className="text-xs text-muted">
                {threadId ? `In ${threadTitle ? `“${threadTitle}”` : "one thread"}` : `Always in ${project}`} · for{" "}
                {requester ?? "you"} · <Moment at={new Date(createdAt).toISOString()} /> · {id.slice(0, 8)}
              </p>
            </div>
            <Button
              size="small"
              aria-describedby={id}
              disabled={revoke.isPending}
              onClick={() => revoke.mutate({ agentId, grantId: id })}
            >
              Revoke
            </Button>
          </li>
        ))}
      </List>
    );
  }

  return (
    <Section title="Remembered approvals" lead={`Calls that pass without asking. They are kept on ${device.name}.`}>
      {content()}
      <ErrorNote error={revoke.error} />
    </Section>
  );
}
