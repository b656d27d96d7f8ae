import type { Person } from "../../platform/context";
import type { NotificationKind, Prisma, User } from "../../platform/database";
import { asksFor } from "../asks/access";
import { autopilotsVisibleTo } from "../autopilots/access";
import { runsVisibleTo } from "../runs/access";
import { threadsVisibleTo } from "../threads/access";

export const recipientFields = { id: true, name: true, handle: true } satisfies Prisma.UserSelect;

/** Someone who is not the caller, so that the access filters can say what they may see. */
export function asPerson({ id, name, handle }: Pick<User, keyof typeof recipientFields>): Person {
  return { type: "person", userId: id, name, handle, credentialId: "" };
}

const SUBJECT_VISIBLE_TO: Record<NotificationKind, (person: Person) => Prisma.NotificationWhereInput> = {
  mention: (person) => ({ message: { deletedAt: null, thread: threadsVisibleTo(person) } }),
  run: (person) => ({ run: runsVisibleTo(person) }),
  autopilot: (person) => ({ notice: { autopilot: autopilotsVisibleTo(person) } }),
  ask: (person) => ({ ask: { OR: [asksFor(person, "approval"), asksFor(person, "question")] } }),
};

/** A person's own of one kind, about what they may still read. A filter for all kinds would join 22 tables. */
export function notificationsVisibleTo(person: Person, kind: NotificationKind): Prisma.NotificationWhereInput {
  return { userId: person.userId, kind, ...SUBJECT_VISIBLE_TO[kind](person) };
}
