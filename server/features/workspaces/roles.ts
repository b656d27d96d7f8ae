import type { Role } from "../../platform/database";

/** From the highest down. */
export const ROLES = ["owner", "admin", "member", "viewer"] as const satisfies Role[];

export function outranks(role: Role, other: Role): boolean {
  return ROLES.indexOf(role) < ROLES.indexOf(other);
}
