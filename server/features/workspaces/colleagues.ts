import type { Tx } from "../../platform/database";
import { AppError } from "../../platform/errors";

/** No agent may have one of these as its name, or it would be started by every mention of that person. */
export async function handlesIn(db: Tx, workspaceId: string): Promise<string[]> {
  const people = await db.user.findMany({
    where: { memberships: { some: { workspaceId } } },
    select: { handle: true },
  });
  return people.map(({ handle }) => handle);
}

/** The people with these ids, who must all belong to the workspace. */
export async function peopleIn(
  db: Tx,
  workspaceId: string,
  userIds: string[],
): Promise<{ id: string; name: string }[]> {
  if (userIds.length === 0) return [];
  const people = await db.user.findMany({
    where: { id: { in: userIds }, memberships: { some: { workspaceId } } },
    select: { id: true, name: true },
    orderBy: { name: "asc" },
  });
  if (people.length < new Set(userIds).size) throw new AppError("NOT_FOUND", "No such member of the workspace.");
  return people;
}
