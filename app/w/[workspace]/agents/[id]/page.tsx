"use client";

import { useQuery } from "@tanstack/react-query";
import { useParams, useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api, client } from "../../../../_lib/api";
import { ConfirmButton } from "../../../../_ui/confirm-button";
import { Section } from "../../../../_ui/section";
import { PolicyForm } from "../../_policy/policy-form";
import { LoadFailure, PageBody, PageHeader } from "../../_shell/page-frame";
import { useAgents } from "../../_shell/queries";
import { useWorkspace } from "../../_shell/workspace";
import { AgentPresence } from "../agent-presence";
import { Approvers } from "./approvers";
import { Grants } from "./grants";
import { InEffect } from "./in-effect";

export default function AgentPage(): ReactNode {
  const { id: agentId } = useParams<{ id: string }>();
  const { base } = useWorkspace();
  const router = useRouter();
  const agents = useAgents();
  const agent = agents.data?.find(({ id }) => id === agentId);
  const details = useQuery(api.policy.ofAgent.queryOptions({ agentId }));

  function content(): ReactNode {
    if (!agent || !details.data) return <LoadFailure query={details.error ? details : agents} />;
    const { canControl, owner, device } = agent;
    const labels = {
      owner: canControl ? "Your requests" : `Requests of ${owner.name}`,
      others: "Other people’s requests",
    };
    return (
      <PageBody>
        <Section
          title="In effect"
          lead={`It runs on ${device.name}. The strictest of device, agent and workspace wins.`}
        >
          <InEffect agent={agent} details={details.data} labels={labels} />
        </Section>
        <Section title="Agent policy" lead={canControl ? undefined : `Only ${owner.name} can change it.`}>
          <PolicyForm
            saved={details.data.policy}
            editable={canControl}
            labels={labels}
            unset={{ name: "Not set", hint: "The device’s preset holds, or else ask." }}
            rehearse={(policy) => client.policy.rehearseForAgent.mutate({ agentId, policy })}
            save={(policy) => client.policy.setForAgent.mutate({ agentId, policy })}
          />
        </Section>
        <Approvers agent={agent} approvers={details.data.approvers} />
        {canControl && <Grants agent={agent} />}
        {canControl && (
          <Section title="Remove from this workspace" lead="Its messages and its past runs stay.">
            <ConfirmButton
              action="Remove"
              object={agent.name}
              consequence={`Its runs stop, and its sharing, policy and remembered approvals end. Its folder stays on ${device.name}, as does anything that you set up for it there.`}
              onConfirm={() => client.agents.remove.mutate({ agentId }).then(() => router.replace(`${base}/agents`))}
            />
          </Section>
        )}
      </PageBody>
    );
  }

  return (
    <>
      <PageHeader title={agent?.name ?? ""} parent={{ label: "Agents", href: `${base}/agents` }}>
        {agent && <AgentPresence agent={agent} />}
      </PageHeader>
      {content()}
    </>
  );
}
