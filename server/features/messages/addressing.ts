import type { Person } from "../../platform/context";
import { mayUse } from "../agents/access";
import { agentMeant, type ListedAgent, refusalToUse } from "../agents/directory";
import { directAgentOf, type WritableThread } from "../threads/access";
import { mentionedNames } from "./mentions";

type Requester = Pick<Person, "userId" | "name" | "handle">;

export interface Addressing {
  agents: ListedAgent[];
  /** Why an agent that was asked for does not answer. */
  refusals: string[];
}

interface Said {
  text: string;
  /** The agent whose message this replies to. */
  repliedTo?: string | null;
  /** The agent that said it, if it was not the requester. */
  speaker?: string;
}

/** The agents that a message mentions, replies to or is sent to directly. */
function askedFor(
  all: ListedAgent[],
  thread: WritableThread,
  requester: Requester,
  { text, repliedTo, speaker }: Said,
): ListedAgent[] {
  const implied = speaker ? [] : all.filter(({ id }) => id === repliedTo || id === directAgentOf(thread));
  const mentioned = mentionedNames(text).flatMap((name) => agentMeant(all, name, requester) ?? []);
  return [...new Set([...mentioned, ...implied])].filter(({ id }) => id !== speaker);
}

/** Who answers a message. Whichever way an agent is reached, the requester must be allowed to use it. */
export function address(all: ListedAgent[], thread: WritableThread, requester: Requester, said: Said): Addressing {
  const modeOf = ({ id }: ListedAgent): string =>
    thread.agents.find(({ agentId }) => agentId === id)?.mode ?? "mention";
  const asked = askedFor(all, thread, requester, said);
  if (asked.length === 0 && !said.speaker) {
    if (directAgentOf(thread))
      return { agents: [], refusals: ["This agent has left the workspace. Write to another."] };
    return { agents: all.filter((agent) => modeOf(agent) === "all" && mayUse(agent, requester.userId)), refusals: [] };
  }
  const addressing: Addressing = { agents: [], refusals: [] };
  for (const agent of asked) {
    if (!mayUse(agent, requester.userId)) addressing.refusals.push(refusalToUse(agent, requester.name));
    else if (modeOf(agent) === "off") addressing.refusals.push(`@${agent.name} is turned off in this thread.`);
    else addressing.agents.push(agent);
  }
  return addressing;
}
