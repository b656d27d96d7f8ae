import type { Person } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { threadsOpenTo } from "../threads/access";
import { workspacesOf, WRITER_ROLES } from "../workspaces/access";

/** The requester and the agent's owner may stop a run. */
export function runsControlledBy(person: Person): Prisma.RunWhereInput {
  const { userId } = person;
  return {
    workspace: workspacesOf(person, WRITER_ROLES),
    OR: [{ requesterId: userId }, { device: { ownerId: userId } }],
    AND: runsVisibleTo(person),
  };
}

/**
 * A run in a thread is as visible as the thread, and any other is private to its requester. The agent's owner sees
 * all that runs on their machine.
 */
export function runsVisibleTo(person: Person): Prisma.RunWhereInput {
  const { userId } = person;
  return {
    workspace: workspacesOf(person),
    OR: [{ thread: threadsOpenTo(userId) }, { threadId: null, requesterId: userId }, { device: { ownerId: userId } }],
  };
}
