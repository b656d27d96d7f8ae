import { Eye } from "lucide-react";
import type { ReactNode } from "react";
import { Empty } from "../../../_ui/empty";

export function ViewersOnlyRead(): ReactNode {
  return (
    <Empty icon={Eye} title="Viewers start nothing">
      To write, ask an admin to make you a member.
    </Empty>
  );
}
