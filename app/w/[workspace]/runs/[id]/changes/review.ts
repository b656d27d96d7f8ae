import type { ChangeState } from "@muster/connector/protocol";
import type { Outputs, Run } from "../../../../../_lib/api";

/** What the parts of the page share. */
export interface Review {
  run: Run;
  change: Outputs["changes"]["get"];
  /** How the folder stands now, if its device has said. */
  state: ChangeState | undefined;
  /** The diff on screen, and the tree of the whole folder that it leads to. */
  shown: { before: string; after: string; tree: string };
  showUncommitted: () => void;
}
