import type { Person } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { ADMIN_ROLES, workspacesOf, WRITER_ROLES } from "../workspaces/access";

export function devicesOwnedBy(person: Person): Prisma.DeviceWhereInput {
  return { ownerId: person.userId, unpairedAt: null, workspace: workspacesOf(person, WRITER_ROLES) };
}

export function devicesUnpairableBy(person: Person): Prisma.DeviceWhereInput {
  return { OR: [devicesOwnedBy(person), { unpairedAt: null, workspace: workspacesOf(person, ADMIN_ROLES) }] };
}
