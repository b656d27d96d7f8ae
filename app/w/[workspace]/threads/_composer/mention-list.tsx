import clsx from "clsx";
import type { ReactNode } from "react";
import { Presence } from "../../../../_ui/presence";
import { useAgents, useMembers } from "../../_shell/queries";
import { useWorkspace } from "../../_shell/workspace";
import { AgentPresence } from "../../agents/agent-presence";

interface Mentionable {
  id: string;
  /** What follows the @. */
  name: string;
  detail: string;
  presence: ReactNode;
}

/** The agents, and those of the `readers` (by default everyone), that fit what was typed after an @. */
export function useMentionable(query: string | undefined, readers: string[] | undefined): Mentionable[] {
  const { user } = useWorkspace().me;
  const [agents = [], members = []] = [useAgents().data, useMembers().data];
  if (query === undefined) return [];

  const agentOptions = agents
    .filter(({ name }) => name.includes(query))
    .map((agent) => ({
      id: agent.id,
      name: agent.name,
      detail: agent.canUse ? `on ${agent.device.name}` : `ask ${agent.owner.name} to share it`,
      presence: <AgentPresence agent={agent} />,
      usable: agent.canUse,
    }));
  const people = members
    .filter(({ id }) => id !== user.id && (readers?.includes(id) ?? true))
    .filter(({ name, handle }) => `${handle} ${name.toLowerCase()}`.includes(query))
    .map(({ id, name, handle, online }) => ({
      id,
      name: handle,
      detail: name,
      presence: <Presence online={online} />,
    }));
  const all = [
    ...agentOptions.filter(({ usable }) => usable),
    ...people,
    ...agentOptions.filter(({ usable }) => !usable),
  ];
  // A name typed in full must not complete to a longer one.
  return all.sort((a, b) => Number(b.name === query) - Number(a.name === query));
}

interface MentionListProps {
  id: string;
  options: Mentionable[];
  active: Mentionable;
  onPick: (name: string) => void;
}

function reveal(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: "nearest" });
}

export function MentionList({ id, options, active, onPick }: MentionListProps): ReactNode {
  return (
    <div
      id={id}
      role="listbox"
      aria-label="Agents and people"
      className="absolute bottom-full left-0 z-10 mb-1.5 max-h-52 w-full max-w-md animate-appear scroll-py-1 overflow-y-auto rounded-lg border bg-raised p-1 shadow-float"
      // The field keeps the focus, and so its caret.
      onMouseDown={(event) => event.preventDefault()}
    >
      {options.map((option) => (
        <div
          key={option.id}
          ref={option === active ? reveal : undefined}
          id={`${id}-${option.id}`}
          role="option"
          aria-selected={option === active}
          className={clsx(
            "flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 pointer-coarse:h-10",
            option === active ? "bg-active" : "hover:bg-hover",
          )}
          onClick={() => onPick(option.name)}
        >
          <span className="truncate font-medium">@{option.name}</span>
          <span className="flex-1 truncate text-xs text-muted">{option.detail}</span>
          {option.presence}
        </div>
      ))}
    </div>
  );
}
