import type { Agent, Member, Thread } from "../../../_lib/api";
import { useAgents, useMembers } from "../_shell/queries";
import { useWorkspace } from "../_shell/workspace";

/** Whom a direct thread is with, unless they have left the workspace. */
export function usePartner({ kind, members, title }: Thread): { person?: Member; agent?: Agent } {
  const { user } = useWorkspace().me;
  const [people, agents] = [useMembers().data, useAgents().data];
  if (kind !== "direct") return {};
  const other = members.find(({ id }) => id !== user.id);
  // One with an agent bears its name, and cannot be renamed.
  return other
    ? { person: people?.find(({ id }) => id === other.id) }
    : { agent: agents?.find(({ name }) => name === title) };
}
