"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, client } from "../../../../_lib/api";
import { Section } from "../../../../_ui/section";
import { PolicyForm } from "../../_policy/policy-form";
import { LoadFailure } from "../../_shell/page-frame";
import { useWorkspace } from "../../_shell/workspace";

const LEAD =
  "What no agent may exceed for a request from this workspace. Its owner and its device can only be stricter.";

export default function PolicyPage(): ReactNode {
  const { workspace, isAdmin } = useWorkspace();
  const saved = useQuery(api.policy.ofWorkspace.queryOptions({ workspace }));
  if (!saved.data) return <LoadFailure query={saved} />;
  return (
    <Section title="Workspace policy" lead={isAdmin ? LEAD : `${LEAD} Admins can change it.`}>
      <PolicyForm
        saved={saved.data}
        editable={isAdmin}
        labels={{ owner: "Requests to one’s own agent", others: "Requests to someone else’s agent" }}
        unset={{ name: "No limit", hint: "Each agent’s owner decides." }}
        rehearse={(policy) => client.policy.rehearseForWorkspace.mutate({ workspace, policy })}
        save={(policy) => client.policy.setForWorkspace.mutate({ workspace, policy })}
      />
    </Section>
  );
}
