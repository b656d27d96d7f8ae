import type { Person } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { threadsOpenTo } from "../threads/access";
import { ADMIN_ROLES, workspacesOf, WRITER_ROLES } from "../workspaces/access";

/** The requester and the agent's owner may stop a run. */
export function runsControlledBy(person: Person): Prisma.RunWhereInput {
  const { userId } = person;
  return {
    workspace: workspacesOf(person, WRITER_ROLES),
    OR: [{ requesterId: userId }, { device: { ownerId: userId } }],
    AND: runsOpenTo(person),
  };
}

/**
 * A run in a thread is as open as the thread, and any other is its requester's. The agent's owner has all that runs on
 * their machine.
 */
function openings(userId: string): Prisma.RunWhereInput[] {
  return [{ thread: threadsOpenTo(userId) }, { threadId: null, requesterId: userId }, { device: { ownerId: userId } }];
}

/** For what goes on around a run: its folder as it is now, its review and its checks. Sharing opens none of that. */
export function runsOpenTo(person: Person): Prisma.RunWhereInput {
  return { workspace: workspacesOf(person), OR: openings(person.userId) };
}

/** For a run's own record. */
export function runsVisibleTo(person: Person): Prisma.RunWhereInput {
  return { workspace: workspacesOf(person), OR: [...openings(person.userId), { isShared: true }] };
}

/**
 * A reply that has no thread still holds the transcript of one that was deleted. A run that has not ended could reveal
 * more than its requester has read.
 */
export function runsShareableBy(person: Person): Prisma.RunWhereInput {
  const own = { requesterId: person.userId, AND: runsControlledBy(person) };
  return { ...own, threadId: null, kind: { not: "reply" }, endedAt: { not: null } };
}

/** Admins too, since its requester may have left. */
export function runsUnshareableBy(person: Person): Prisma.RunWhereInput {
  return { isShared: true, OR: [runsControlledBy(person), { workspace: workspacesOf(person, ADMIN_ROLES) }] };
}
