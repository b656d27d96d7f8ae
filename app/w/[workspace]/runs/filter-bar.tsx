import { RUN_STATUSES } from "@muster/connector/protocol";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import type { Run } from "../../../_lib/api";
import { STATUSES } from "../../../_run/status";
import { Button } from "../../../_ui/button";
import { Filter, showFilters } from "../../../_ui/filter";
import { useAgents, useDevices, useMembers } from "../_shell/queries";
import { KINDS, PERIODS } from "./filters";

/** `runs` add the agents, devices and people that are in the history but no longer in the workspace's lists. */
export function FilterBar({ runs }: { runs: Run[] }): ReactNode {
  const members = useMembers().data ?? [];
  const agents = useAgents().data ?? [];
  const devices = useDevices().data ?? [];
  const filtered = useSearchParams().size > 0;
  return (
    <div role="group" aria-label="Filters" className="flex shrink-0 flex-wrap gap-1.5 border-b px-3 py-2 md:px-5">
      <Filter label="Status" choices={RUN_STATUSES.map((id) => ({ id, name: STATUSES[id].label }))} />
      <Filter label="Kind" choices={KINDS} />
      <Filter label="Agent" choices={[...agents, ...runs.map((run) => run.agent)]} />
      <Filter label="Device" choices={[...devices, ...runs.map((run) => run.device)]} />
      <Filter label="Requester" choices={[...members, ...runs.map((run) => run.requester)]} />
      <Filter label="Time" choices={PERIODS} />
      {filtered && (
        <Button variant="ghost" size="small" className="self-center" onClick={() => showFilters(new URLSearchParams())}>
          Clear
        </Button>
      )}
    </div>
  );
}
