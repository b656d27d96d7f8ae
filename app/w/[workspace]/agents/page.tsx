"use client";

import { useMutation } from "@tanstack/react-query";
import { Bot, Plus, Users } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import { client, type Agent } from "../../../_lib/api";
import { AgentAvatar } from "../../../_ui/avatar";
import { Button, buttonClass } from "../../../_ui/button";
import { Empty } from "../../../_ui/empty";
import { List, ListRow } from "../../../_ui/list";
import { onDemand } from "../../../_ui/on-demand";
import { toastError } from "../../../_ui/toast";
import { LoadFailure, PageBody, PageHeader } from "../_shell/page-frame";
import { useAgents, useDevices } from "../_shell/queries";
import { useWorkspace } from "../_shell/workspace";
import { MessageButton } from "../threads/direct/message-button";
import { AgentPresence } from "./agent-presence";

const AddAgentDialog = onDemand(() => import("./add-agent-dialog"));
const SharingDialog = onDemand(() => import("./sharing-dialog"));

export default function AgentsPage(): ReactNode {
  const { base, canWrite } = useWorkspace();
  const [agents, devices] = [useAgents(), useDevices()];
  const [adding, setAdding] = useState(false);
  const own = devices.data?.filter(({ canControl }) => canControl) ?? [];
  const clients = devices.data?.flatMap((device) => device.clients) ?? [];

  function content(): ReactNode {
    if (!agents.data) return <LoadFailure query={agents} />;
    if (!devices.data) return <LoadFailure query={devices} />;
    if (agents.data.length > 0) {
      return (
        <PageBody>
          <List label="Agents">
            {agents.data.map((agent) => (
              <AgentRow key={agent.id} agent={agent} kind={clients.find(({ type }) => type === agent.type)?.title} />
            ))}
          </List>
        </PageBody>
      );
    }
    const next =
      own.length > 0 ? (
        <Button variant="primary" onClick={() => setAdding(true)}>
          Add an agent
        </Button>
      ) : (
        <Link href={`${base}/devices`} className={buttonClass({ variant: "primary" })}>
          Connect a device first
        </Link>
      );
    return (
      <Empty icon={Bot} title="No agents yet" action={canWrite && next}>
        An agent is a coding CLI on one of your devices. It answers when you mention it in a thread.
      </Empty>
    );
  }

  return (
    <>
      <PageHeader title="Agents">
        {own.length > 0 && Boolean(agents.data?.length) && (
          <Button size="small" onClick={() => setAdding(true)}>
            <Plus /> Add an agent
          </Button>
        )}
      </PageHeader>
      {content()}
      {adding && <AddAgentDialog devices={own} onClose={() => setAdding(false)} />}
    </>
  );
}

function sharing({ sharedWith, canUse, canControl, owner }: Agent): string {
  if (sharedWith === "everyone") return "shared with everyone";
  if (!canControl) return canUse ? "shared with you" : `ask ${owner.name} to share it`;
  return sharedWith === 0 ? "answers only you" : `shared with ${sharedWith} ${sharedWith === 1 ? "person" : "people"}`;
}

function AgentRow({ agent, kind = agent.type }: { agent: Agent; kind?: string }): ReactNode {
  const { base } = useWorkspace();
  const { id, name, enabled, device, owner } = agent;
  const toggle = useMutation({
    mutationFn: () => client.agents[enabled ? "stop" : "start"].mutate({ agentId: id }),
    onError: toastError,
  });
  const [showsSharing, setShowsSharing] = useState(false);
  const verb = enabled ? "Stop" : "Start";
  return (
    <ListRow
      icon={<AgentAvatar />}
      title={name}
      badge={<AgentPresence agent={agent} />}
      facts={[kind, `on ${device.name}`, owner.name, sharing(agent)]}
    >
      <div className="mt-2.5 flex flex-wrap gap-1.5 sm:ml-10">
        {agent.canUse && <MessageButton name={name} to={{ agentId: id }} />}
        {agent.canControl && (
          <Button size="small" aria-label={`Share ${name}`} onClick={() => setShowsSharing(true)}>
            <Users /> Share
          </Button>
        )}
        {agent.canControl && (
          <Button
            size="small"
            aria-label={`${verb} ${name}`}
            disabled={toggle.isPending}
            onClick={() => toggle.mutate()}
          >
            {verb}
          </Button>
        )}
        <Link
          href={`${base}/runs?agent=${id}`}
          aria-label={`Runs of ${name}`}
          className={buttonClass({ size: "small" })}
        >
          Runs
        </Link>
        <Link
          href={`${base}/agents/${id}`}
          aria-label={`Details of ${name}`}
          className={buttonClass({ size: "small" })}
        >
          Details
        </Link>
      </div>
      {showsSharing && <SharingDialog agent={agent} onClose={() => setShowsSharing(false)} />}
    </ListRow>
  );
}
