import type { Context, Person } from "../../platform/context";
import type { Prisma, Role, Tx } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { threadsOpenTo } from "../threads/access";
import { ADMIN_ROLES, membershipIn, workspacesOf, WRITER_ROLES } from "../workspaces/access";
import { announceTrigger } from "./announce";
import { lockTrigger, type TriggerRow } from "./row";

/** A trigger is as visible as its thread. Its creator and the owner of its device always see it. */
export function triggersVisibleTo(person: Person): Prisma.TriggerWhereInput {
  const { userId } = person;
  return {
    workspace: workspacesOf(person),
    OR: [{ creatorId: userId }, { device: { ownerId: userId } }, { thread: threadsOpenTo(userId) }],
  };
}

export interface Rights {
  /** To change, run and resume it, all of which act with its creator's rights. */
  canEdit: boolean;
  canGrant: boolean;
  /** To pause and to delete it. */
  canStop: boolean;
}

export function rightsOver({ creator, device }: TriggerRow, userId: string, role: Role): Rights {
  const isWriter = WRITER_ROLES.includes(role);
  const canEdit = isWriter && creator.id === userId;
  const canGrant = isWriter && device.owner.id === userId;
  return { canEdit, canGrant, canStop: creator.id === userId || canGrant || ADMIN_ROLES.includes(role) };
}

const REFUSALS: Record<keyof Rights, string> = {
  canEdit: "Only its creator may do this, and not as a viewer. Create one of your own.",
  canGrant: "Only the owner of its device may grant a preset. Ask them.",
  canStop: "Only its creator, the owner of its device or an admin may do this.",
};

/** Runs `change` on a trigger that the actor has `right` over, in turn with its firings and other changes. */
export async function changeTrigger<Result>(
  { db, bus, actor }: Context,
  triggerId: string,
  right: keyof Rights,
  change: (tx: Tx, trigger: TriggerRow) => Promise<Result>,
): Promise<Result> {
  const { trigger, result } = await db.$transaction(async (tx) => {
    const trigger = found(await lockTrigger(tx, triggerId, triggersVisibleTo(actor)), "trigger");
    const { role } = await membershipIn({ db: tx, actor }, { id: trigger.workspaceId });
    if (!rightsOver(trigger, actor.userId, role)[right]) throw new AppError("FORBIDDEN", REFUSALS[right]);
    return { trigger, result: await change(tx, trigger) };
  });
  announceTrigger(bus, trigger);
  return result;
}
