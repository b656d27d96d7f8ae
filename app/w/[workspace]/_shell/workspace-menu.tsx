import { ChevronDown } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Logo } from "../../../_ui/logo";
import { onDemand } from "../../../_ui/on-demand";
import { useWorkspace } from "./workspace";

const Dropdown = onDemand(
  () => import("./workspace-dropdown"),
  ({ trigger }) => trigger,
);

/** Only a button until it is first pressed, since the menu's code would be a tenth of every page's. */
export function WorkspaceMenu(): ReactNode {
  const { name } = useWorkspace();
  const [wanted, setWanted] = useState(false);
  const trigger = (
    <button
      type="button"
      aria-haspopup="menu"
      className="flex h-8 min-w-0 items-center gap-2 rounded-md px-1.5 font-semibold hover:bg-hover"
      onPointerEnter={Dropdown.preload}
      onFocus={Dropdown.preload}
      onClick={() => setWanted(true)}
    >
      <Logo className="size-5 shrink-0" />
      <span className="truncate">{name}</span>
      <ChevronDown className="-ml-0.5 size-3.5 text-muted" />
    </button>
  );
  return wanted ? <Dropdown trigger={trigger} /> : trigger;
}
