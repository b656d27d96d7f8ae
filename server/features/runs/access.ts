import type { Person } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { workspacesOf } from "../workspaces/access";

/** The requester and the agent's owner may stop a run. */
export function runsControlledBy({ userId }: Person): Prisma.RunWhereInput {
  return { workspace: workspacesOf(userId), OR: [{ requesterId: userId }, { device: { ownerId: userId } }] };
}

/** A run in a thread is as visible as the thread; any other is private to those who control it. */
export function runsVisibleTo(person: Person): Prisma.RunWhereInput {
  return {
    OR: [{ threadId: { not: null }, workspace: workspacesOf(person.userId) }, runsControlledBy(person)],
  };
}
