import { RUN_STATUSES } from "@muster/connector/protocol";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import type { Run } from "../../../_lib/api";
import { STATUSES } from "../../../_run/status";
import { Button } from "../../../_ui/button";
import { Select } from "../../../_ui/field";
import { useAgents, useDevices } from "../_shell/queries";
import { useWorkspace } from "../_shell/workspace";
import { KINDS, PERIODS, showFilters } from "./filters";

interface Choice {
  id: string;
  name: string;
}

/** `runs` add the agents, devices and people that are in the history but no longer in the workspace's lists. */
export function FilterBar({ runs }: { runs: Run[] }): ReactNode {
  const { me } = useWorkspace();
  const agents = useAgents().data ?? [];
  const devices = useDevices().data ?? [];
  const filtered = useSearchParams().size > 0;
  return (
    <div role="group" aria-label="Filters" className="flex shrink-0 flex-wrap gap-1.5 border-b px-3 py-2 md:px-5">
      <Filter label="Status" choices={RUN_STATUSES.map((id) => ({ id, name: STATUSES[id].label }))} />
      <Filter label="Kind" choices={KINDS} />
      <Filter label="Agent" choices={[...agents, ...runs.map((run) => run.agent)]} />
      <Filter label="Device" choices={[...devices, ...runs.map((run) => run.device)]} />
      <Filter label="Requester" choices={[me.user, ...runs.map((run) => run.requester)]} />
      <Filter label="Time" choices={PERIODS} />
      {filtered && (
        <Button variant="ghost" size="small" className="self-center" onClick={() => showFilters(new URLSearchParams())}>
          Clear
        </Button>
      )}
    </div>
  );
}

function Filter({ label, choices }: { label: string; choices: readonly Choice[] }): ReactNode {
  const params = useSearchParams();
  const key = label.toLowerCase();
  const value = params.get(key) ?? "";
  const names = new Map(choices.map(({ id, name }) => [id, name]));
  if (value && !names.has(value)) names.set(value, `Unknown ${key}`);

  function choose(id: string): void {
    const next = new URLSearchParams(params);
    if (id) next.set(key, id);
    else next.delete(key);
    showFilters(next);
  }

  return (
    <Select
      small
      aria-label={label}
      className={`max-w-48 ${value ? "text-accent-ink *:border-accent/50" : "text-soft"}`}
      value={value}
      onChange={({ target }) => choose(target.value)}
    >
      <option value="">Any {key}</option>
      {[...names].map(([id, name]) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </Select>
  );
}
