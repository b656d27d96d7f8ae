import { Repeat } from "lucide-react";
import type { ReactNode } from "react";
import { ThingAvatar } from "../../../../_ui/avatar";
import { ListRow } from "../../../../_ui/list";
import { DetailsLink, RowFoot } from "../rows";
import { AutopilotControls } from "./controls";
import type { Autopilot } from "./queries";
import { ROUND_OUTCOMES } from "./round";
import { AutopilotState, PauseNote } from "./state";

export function AutopilotRow({ autopilot }: { autopilot: Autopilot }): ReactNode {
  const { id, name, remote, branch, device, latestRounds } = autopilot;
  const outcomes = latestRounds.map(({ runId, number, at, outcome }) => {
    const { label, status } = ROUND_OUTCOMES[outcome];
    return { id: runId, at, label: `Round ${number}: ${label}`, run: { id: runId, status } };
  });
  return (
    <ListRow
      icon={<ThingAvatar icon={Repeat} />}
      title={name}
      badge={<AutopilotState autopilot={autopilot} />}
      facts={[remote, `branch ${branch}`, `on ${device.name}`]}
    >
      <div className="mt-2 empty:hidden sm:ml-10">
        <PauseNote autopilot={autopilot} />
      </div>
      <RowFoot outcomes={outcomes}>
        <AutopilotControls autopilot={autopilot} />
        <DetailsLink name={name} path={`autopilots/${id}`} />
      </RowFoot>
    </ListRow>
  );
}
