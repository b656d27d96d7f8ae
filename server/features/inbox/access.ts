import type { Person } from "../../platform/context";
import type { Prisma, User } from "../../platform/database";
import { asksFor } from "../asks/access";
import { autopilotsVisibleTo } from "../autopilots/access";
import { runsVisibleTo } from "../runs/access";
import { threadsVisibleTo } from "../threads/access";

export const recipientFields = { id: true, name: true, handle: true } satisfies Prisma.UserSelect;

/** Someone who is not the caller, so that the access filters can say what they may see. */
export function asPerson({ id, name, handle }: Pick<User, keyof typeof recipientFields>): Person {
  return { type: "person", userId: id, name, handle, credentialId: "" };
}

/** A person's own, about what they may still read. */
export function notificationsVisibleTo(person: Person): Prisma.NotificationWhereInput {
  return {
    userId: person.userId,
    OR: [
      { message: { deletedAt: null, thread: threadsVisibleTo(person) } },
      { askId: null, run: runsVisibleTo(person) },
      { notice: { autopilot: autopilotsVisibleTo(person) } },
      { ask: { OR: [asksFor(person, "approval"), asksFor(person, "question")] } },
    ],
  };
}
