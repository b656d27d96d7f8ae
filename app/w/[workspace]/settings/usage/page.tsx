"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "../../../../_lib/api";
import { Empty } from "../../../../_ui/empty";
import { Filter } from "../../../../_ui/filter";
import { Section } from "../../../../_ui/section";
import { BarChart } from "../../../../_usage/bar-chart";
import { MEASURES } from "../../../../_usage/measures";
import { LoadFailure } from "../../_shell/page-frame";
import { useAgents, useMembers } from "../../_shell/queries";
import { useWorkspace } from "../../_shell/workspace";
import { UsageTable } from "./usage-table";

const PERIODS = [7, 90, 365].map((days) => ({ id: `${days}d`, name: `Last ${days} days`, days }));

export default function UsagePage(): ReactNode {
  const { workspace, isAdmin } = useWorkspace();
  const params = useSearchParams();
  const input = {
    workspace,
    days: PERIODS.find(({ id }) => id === params.get("time"))?.days ?? 30,
    agentId: params.get("agent") ?? undefined,
    requesterId: params.get("person") ?? undefined,
  };
  const query = useQuery(api.usage.summary.queryOptions(input, { staleTime: 0, placeholderData: keepPreviousData }));
  const usage = query.data;
  const agents = useAgents().data ?? [];
  const members = useMembers().data ?? [];

  function content(): ReactNode {
    if (!usage) return <LoadFailure query={query} />;
    if (usage.total.runs === 0) {
      return (
        <Empty icon={ChartColumn} title="No usage here">
          Mention an agent in a thread. Its run is counted when it ends.
        </Empty>
      );
    }
    return (
      <>
        <div className="grid gap-5 rounded-xl border bg-raised p-4 shadow-control sm:grid-cols-3">
          {MEASURES.map((measure) => (
            <BarChart key={measure.name} measure={measure} series={usage} className="h-16" timeZone="UTC" />
          ))}
        </div>
        <UsageTable by="Agent" rows={usage.agents} />
        <UsageTable by="Person" rows={usage.people} />
        <p className="text-xs text-muted">
          Days are in UTC. Figures are as agents report them; ≥ marks a sum that lacks the runs that reported none.
        </p>
      </>
    );
  }

  return (
    <Section
      title="Usage"
      lead={isAdmin ? "The runs of the whole workspace." : "The runs that you asked for, and those of your agents."}
    >
      <div role="group" aria-label="Filters" className="flex flex-wrap gap-1.5">
        <Filter label="Time" unset="Last 30 days" choices={PERIODS} />
        <Filter label="Agent" choices={[...agents, ...(usage?.agents ?? [])]} />
        <Filter label="Person" choices={[...members, ...(usage?.people ?? [])]} />
      </div>
      {content()}
    </Section>
  );
}
