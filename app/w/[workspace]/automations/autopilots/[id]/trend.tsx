import { formatPassRate } from "@muster/connector/protocol";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, type Outputs } from "../../../../../_lib/api";
import { plural } from "../../../../../_lib/format";
import { ErrorNote } from "../../../../../_ui/note";
import { Section } from "../../../../../_ui/section";
import { BarChart } from "../../../../../_usage/bar-chart";
import { COST, type Measure, TOKENS } from "../../../../../_usage/measures";

const PASS_RATE: Measure<Outputs["autopilots"]["trend"]["total"]> = {
  name: "Mean pass rate",
  of: ({ runs, passRate }) => (runs === 0 ? undefined : passRate),
  missing: () => 0,
  format: formatPassRate,
  max: 100,
};

export function Trend({ autopilotId }: { autopilotId: string }): ReactNode {
  const utcOffsetMinutes = -new Date().getTimezoneOffset();
  const { data, error } = useQuery(api.autopilots.trend.queryOptions({ autopilotId, utcOffsetMinutes }));
  const lead = data && `${data.clipped ? "The latest " : ""}${plural(data.total.runs, "round")} in the last 30 days.`;
  return (
    <Section title="Pass rate and cost" lead={lead ?? "\u00A0"}>
      <ErrorNote error={error} />
      <div className="@container min-h-40 rounded-xl border bg-raised p-4 shadow-control">
        <div className="grid gap-5 @xl:grid-cols-3">
          {data &&
            [PASS_RATE, COST, TOKENS].map((measure) => (
              <BarChart key={measure.name} measure={measure} series={data} className="h-14" />
            ))}
        </div>
      </div>
    </Section>
  );
}
