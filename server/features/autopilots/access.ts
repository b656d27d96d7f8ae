import type { Context, Person } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { found } from "../../platform/errors";
import { presenceFields } from "../devices/presence";
import { workspacesOf } from "../workspaces/access";

/** Like any run that starts on a device, an autopilot is its owner's alone. */
export function autopilotsVisibleTo(person: Person): Prisma.AutopilotWhereInput {
  return {
    status: { not: null },
    device: { ownerId: person.userId, unpairedAt: null, workspace: workspacesOf(person) },
  };
}

export const autopilotFields = {
  id: true,
  key: true,
  status: true,
  digestAt: true,
  device: {
    select: { id: true, name: true, ...presenceFields, workspace: { select: { id: true, pausedAt: true } } },
  },
} satisfies Prisma.AutopilotSelect;

export type AutopilotRow = Prisma.AutopilotGetPayload<{ select: typeof autopilotFields }>;

export async function ownAutopilot({ db, actor }: Context, id: string): Promise<AutopilotRow> {
  const row = await db.autopilot.findFirst({ where: { id, ...autopilotsVisibleTo(actor) }, select: autopilotFields });
  return found(row, "autopilot");
}
