import Link from "next/link";
import type { ReactNode } from "react";
import { buttonClass } from "./_ui/button";
import { Gate } from "./_ui/gate";

export default function NotFound(): ReactNode {
  return (
    <Gate title="There is no such page" lead="Check the address, or start from your workspace.">
      <Link href="/" className={buttonClass()}>
        Go to your workspace
      </Link>
    </Gate>
  );
}
