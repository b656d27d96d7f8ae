import Link from "next/link";
import type { ReactNode } from "react";
import { buttonClass } from "../../../_ui/button";
import { Gate } from "../../../_ui/gate";

export function NotAMember(): ReactNode {
  return (
    <Gate title="You are not in this workspace" lead="Check the address, or ask one of its admins for an invitation.">
      <Link href="/" className={buttonClass()}>
        Go to your workspace
      </Link>
    </Gate>
  );
}
