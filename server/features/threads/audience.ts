import type { Audience } from "../../platform/bus";
import type { Prisma } from "../../platform/database";

export const audienceFields = {
  workspaceId: true,
  kind: true,
  members: { select: { userId: true } },
} satisfies Prisma.ThreadSelect;

/** Who may hear that something happened in a thread. */
export function audienceOf({
  workspaceId,
  kind,
  members,
}: Prisma.ThreadGetPayload<{ select: typeof audienceFields }>): Audience {
  return { workspaceId, userIds: kind === "open" ? undefined : members.map(({ userId }) => userId) };
}
