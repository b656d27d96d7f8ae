import type { Prisma } from "../../platform/database";
import { ADMIN_ROLES, workspacesOf } from "../workspaces/access";

export function devicesOwnedBy(userId: string): Prisma.DeviceWhereInput {
  return { ownerId: userId, unpairedAt: null, workspace: workspacesOf(userId) };
}

export function devicesUnpairableBy(userId: string): Prisma.DeviceWhereInput {
  return { OR: [devicesOwnedBy(userId), { unpairedAt: null, workspace: workspacesOf(userId, ADMIN_ROLES) }] };
}
