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
 * A run in a thread is as visible as the thread, and any other is private to its requester until they share it. The
 * agent's owner sees all that runs on their machine.
 */
export function runsVisibleTo(person: Person): Prisma.RunWhereInput {
  const { userId } = person;
  return {
    workspace: workspacesOf(person),
    OR: [
      { thread: threadsOpenTo(userId) },
      { threadId: null, requesterId: userId },
      { isShared: true },
      { device: { ownerId: userId } },
    ],
  };
}

/**
 * A reply that has no thread still holds the transcript of one that was deleted. A run that has not ended could reveal
 * more than its requester has read.
 */
export function runsShareableBy(person: Person): Prisma.RunWhereInput {
  const own = { requesterId: person.userId, AND: runsControlledBy(person) };
  return { ...own, threadId: null, kind: { not: "reply" }, endedAt: { not: null } };
}
