import { useQuery } from "@tanstack/react-query";
import { Eraser, SquareTerminal } from "lucide-react";
import { useState, type ReactNode } from "react";
import { type Agent, api, client, type ThreadDetails } from "../../../../_lib/api";
import { AgentAvatar } from "../../../../_ui/avatar";
import { Button } from "../../../../_ui/button";
import { CopyField } from "../../../../_ui/copy";
import { DialogSection } from "../../../../_ui/dialog-section";
import { Select } from "../../../../_ui/field";
import { ErrorNote } from "../../../../_ui/note";
import { toastError } from "../../../../_ui/toast";
import { useAgents } from "../../_shell/queries";
import { usePartner } from "../partner";
import { useThreadChange } from "../use-thread-change";

const MODES = [
  { id: "mention", name: "Answers mentions" },
  { id: "all", name: "Answers every message" },
  { id: "off", name: "Off" },
] as const;

interface ThreadAgentsProps {
  thread: ThreadDetails;
  onClose: () => void;
}

export function ThreadAgents({ thread, onClose }: ThreadAgentsProps): ReactNode {
  const { agent: partner } = usePartner(thread);
  const all = useAgents().data ?? [];
  const agents = partner
    ? [partner]
    : all.filter(({ id, canUse }) => canUse || thread.agents.some(({ agentId }) => agentId === id));
  if (agents.length === 0) return null;
  return (
    <DialogSection title="Agents" hint="After “New conversation”, an agent remembers nothing of this thread so far.">
      <ul className="space-y-2">
        {agents.map((agent) => (
          <AgentRow key={agent.id} agent={agent} thread={thread} onClose={onClose} fixed={agent === partner} />
        ))}
      </ul>
    </DialogSection>
  );
}

function AgentRow({ agent, thread, fixed, onClose }: ThreadAgentsProps & { agent: Agent; fixed: boolean }): ReactNode {
  const seat = { threadId: thread.id, agentId: agent.id };
  const change = useThreadChange(toastError);
  const [resuming, setResuming] = useState(false);
  return (
    <li aria-label={agent.name}>
      <div className="flex items-center gap-2.5">
        <AgentAvatar />
        <span className="flex-1 truncate font-medium">{agent.name}</span>
        <Select
          small
          aria-label={`When ${agent.name} answers`}
          disabled={fixed || !agent.canUse}
          value={thread.agents.find(({ agentId }) => agentId === agent.id)?.mode ?? "mention"}
          onChange={({ target }) => {
            const mode = MODES[target.selectedIndex]?.id;
            if (mode) change.mutate(() => client.threads.setAgentMode.mutate({ ...seat, mode }));
          }}
        >
          {MODES.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </Select>
      </div>
      <div className="ml-7.5 flex flex-wrap">
        {agent.canUse && (
          <Button
            variant="ghost"
            size="small"
            disabled={change.isPending}
            onClick={() => change.mutate(() => client.threads.clearConversation.mutate(seat), { onSuccess: onClose })}
          >
            <Eraser /> New conversation
          </Button>
        )}
        {agent.canControl && (
          <Button variant="ghost" size="small" aria-expanded={resuming} onClick={() => setResuming(!resuming)}>
            <SquareTerminal /> Continue in a terminal
          </Button>
        )}
      </div>
      {resuming && <ResumeCommand agent={agent} threadId={thread.id} />}
    </li>
  );
}

function ResumeCommand({ agent, threadId }: { agent: Agent; threadId: string }): ReactNode {
  const { data, error } = useQuery(api.agents.settings.queryOptions({ agentId: agent.id }));
  if (!data) return <ErrorNote error={error} />;
  return (
    <div className="mt-1 ml-9.5 space-y-1">
      <CopyField what="Command" text={`agent-connector resume ${data.localName} ${threadId}`} />
      <p className="text-xs text-muted">Run it on {agent.device.name}.</p>
    </div>
  );
}
