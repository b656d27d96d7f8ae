import { storable } from "@muster/connector/protocol";
import type { Prisma, Tx } from "../../platform/database";

/** Puts a notice in the owner's Inbox, unless its pause has had one. Announce `inbox` after the commit. */
export async function tellOwner(
  tx: Tx,
  { text, ...notice }: Prisma.AutopilotNoticeCreateManyInput,
): Promise<string | undefined> {
  const [created] = await tx.autopilotNotice.createManyAndReturn({
    data: { ...notice, text: storable(text) },
    skipDuplicates: true,
    select: { id: true, autopilot: { select: { device: { select: { workspaceId: true, ownerId: true } } } } },
  });
  if (!created) return undefined;
  const { workspaceId, ownerId: userId } = created.autopilot.device;
  await tx.notification.createMany({
    data: { kind: "autopilot", workspaceId, userId, placeId: notice.autopilotId, noticeId: created.id },
  });
  return created.id;
}
