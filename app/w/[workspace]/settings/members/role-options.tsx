import type { ReactNode } from "react";
import { ROLE_LOOKS } from "../../../../_lib/roles";
import { useWorkspace } from "../../_shell/workspace";

/** In the order of `managedRoles`, so that a list's `selectedIndex` gives the role. */
export function RoleOptions(): ReactNode {
  return useWorkspace().managedRoles.map((role) => (
    <option key={role} value={role}>
      {ROLE_LOOKS[role].name}
    </option>
  ));
}
