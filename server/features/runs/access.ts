import type { Person } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { workspacesOf, WRITER_ROLES } from "../workspaces/access";

function runsInvolving({ userId }: Person): Prisma.RunWhereInput[] {
  return [{ requesterId: userId }, { device: { ownerId: userId } }];
}

/** The requester and the agent's owner may stop a run. */
export function runsControlledBy(person: Person): Prisma.RunWhereInput {
  return { workspace: workspacesOf(person, WRITER_ROLES), OR: runsInvolving(person) };
}

/** A run in a thread is as visible as the thread; any other is private to its requester and the agent's owner. */
export function runsVisibleTo(person: Person): Prisma.RunWhereInput {
  return { workspace: workspacesOf(person), OR: [{ threadId: { not: null } }, ...runsInvolving(person)] };
}
