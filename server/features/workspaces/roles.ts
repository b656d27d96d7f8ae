import type { Role } from "../../platform/database";
import { AppError } from "../../platform/errors";

/** From the highest down. */
export const ROLES = ["owner", "admin", "member", "viewer"] as const satisfies Role[];

/** The roles that someone may give, take away or invite to: none above their own. */
export function rolesManagedBy(role: Role | undefined): Role[] {
  return role === "owner" || role === "admin" ? ROLES.slice(ROLES.indexOf(role)) : [];
}

export function requireManaged(own: Role, other: Role): void {
  if (rolesManagedBy(own).includes(other)) return;
  throw new AppError("FORBIDDEN", `The role ${other} is above yours. Ask an owner of the workspace.`);
}
