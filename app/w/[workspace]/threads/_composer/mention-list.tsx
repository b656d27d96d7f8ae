import clsx from "clsx";
import type { ReactNode } from "react";
import type { Agent } from "../../../../_lib/api";
import { AgentPresence } from "../../agents/agent-presence";

interface MentionListProps {
  id: string;
  agents: Agent[];
  active: Agent;
  onPick: (name: string) => void;
}

function reveal(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: "nearest" });
}

export function MentionList({ id, agents, active, onPick }: MentionListProps): ReactNode {
  return (
    <div
      id={id}
      role="listbox"
      aria-label="Agents"
      className="absolute bottom-full left-0 z-10 mb-1.5 max-h-52 w-full max-w-md animate-appear scroll-py-1 overflow-y-auto rounded-lg border bg-raised p-1 shadow-float"
      // The field keeps the focus, and so its caret.
      onMouseDown={(event) => event.preventDefault()}
    >
      {agents.map((agent) => (
        <div
          key={agent.id}
          ref={agent === active ? reveal : undefined}
          id={`${id}-${agent.id}`}
          role="option"
          aria-selected={agent === active}
          className={clsx(
            "flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 pointer-coarse:h-10",
            agent === active ? "bg-active" : "hover:bg-hover",
          )}
          onClick={() => onPick(agent.name)}
        >
          <span className="truncate font-medium">@{agent.name}</span>
          <span className="flex-1 truncate text-xs text-muted">
            {agent.canUse ? `on ${agent.device.name}` : `answers only ${agent.owner.name}`}
          </span>
          <AgentPresence agent={agent} />
        </div>
      ))}
    </div>
  );
}
