import type { Role } from "./api";

export const ROLE_LOOKS: Record<Role, { name: string; may: string }> = {
  owner: { name: "Owner", may: "Does all that an admin does, and appoints owners." },
  admin: { name: "Admin", may: "Manages people, reads the audit log, unpairs devices and pauses agents." },
  member: { name: "Member", may: "Posts, pairs devices and runs agents." },
  viewer: { name: "Viewer", may: "Reads, and starts nothing." },
};
