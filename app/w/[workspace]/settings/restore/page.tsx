"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { KeyRound, Laptop, Send, UserRound, Webhook } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import { api } from "../../../../_lib/api";
import { refresh } from "../../../../_lib/live/live";
import { Button } from "../../../../_ui/button";
import { Checkbox } from "../../../../_ui/checkbox";
import { List, ListRow } from "../../../../_ui/list";
import { ErrorNote } from "../../../../_ui/note";
import { Section } from "../../../../_ui/section";
import { useWorkspace } from "../../_shell/workspace";

const KINDS = {
  member: { label: "Member", icon: <UserRound className="size-4 text-muted" /> },
  device: { label: "Device", icon: <Laptop className="size-4 text-muted" /> },
  token: { label: "API token", icon: <KeyRound className="size-4 text-muted" /> },
  webhook: { label: "Webhook", icon: <Webhook className="size-4 text-muted" /> },
  outgoing: { label: "Outgoing webhook", icon: <Send className="size-4 text-muted" /> },
};

const LEAD =
  "These have the access that they had when the backup was taken, and people have their passwords of that time. Revoke what was withdrawn since.";

export default function RestorePage(): ReactNode {
  const { workspace, base, awaitsReview } = useWorkspace();
  const [revoke, setRevoke] = useState<string[]>([]);
  const { data, error } = useQuery(api.restores.credentials.queryOptions({ workspace }));
  const confirm = useMutation(
    api.restores.confirm.mutationOptions({ onSuccess: () => refresh(api.accounts.pathKey()) }),
  );
  const toggle = (id: string): void =>
    setRevoke(revoke.includes(id) ? revoke.filter((other) => other !== id) : [...revoke, id]);

  if (!awaitsReview) return <Section title="After a restore">Nothing awaits review.</Section>;
  return (
    <Section title="After a restore" lead={LEAD}>
      {data && (
        <List label="Restored credentials">
          {data.items.map(({ id, kind, name, holder }) => (
            <ListRow
              key={id}
              icon={KINDS[kind].icon}
              title={kind === "member" ? holder : name}
              facts={[KINDS[kind].label, kind === "member" ? name : holder]}
              actions={
                kind === "member" ? (
                  <Link href={`${base}/settings/members`} className="underline">
                    Manage
                  </Link>
                ) : (
                  <Checkbox
                    label="Revoke"
                    aria-label={`Revoke ${name}`}
                    checked={revoke.includes(id)}
                    onChange={() => toggle(id)}
                  />
                )
              }
            />
          ))}
        </List>
      )}
      <ErrorNote error={confirm.error ?? error} />
      <Button
        variant="primary"
        disabled={!data || confirm.isPending}
        onClick={() => confirm.mutate({ workspace, revoke })}
      >
        {revoke.length > 0 ? `Revoke ${revoke.length} and keep the rest` : "Keep all of these"}
      </Button>
    </Section>
  );
}
