import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { api, client } from "../../../_lib/api";
import { plural } from "../../../_lib/format";
import { ErrorNote } from "../../../_ui/note";
import { BarChart } from "../../../_usage/bar-chart";
import { MEASURES } from "../../../_usage/measures";
import { useWorkspace } from "../_shell/workspace";
import { toQuery } from "./filters";

/** It sums thousands of runs, which is too much to do again at every change of one. */
const REFRESH_MS = 10_000;

export function RunChart(): ReactNode {
  const { workspace } = useWorkspace();
  const params = useSearchParams();
  const { data, error } = useQuery({
    queryKey: [...api.usage.ofRuns.pathKey(), workspace, params.toString()],
    queryFn: () => {
      const now = new Date();
      const utcOffsetMinutes = -now.getTimezoneOffset();
      return client.usage.ofRuns.query({ workspace, utcOffsetMinutes, ...toQuery(params, now.getTime()) });
    },
    staleTime: 0,
    refetchInterval: REFRESH_MS,
    placeholderData: keepPreviousData,
  });
  return (
    <section aria-label="Chart" className="@container min-h-32 shrink-0 border-b px-3 pt-2.5 pb-1 md:px-5">
      {!data && <ErrorNote error={error} />}
      <div className="grid grid-cols-3 gap-4 @3xl:gap-8">
        {data &&
          MEASURES.map((measure) => <BarChart key={measure.name} measure={measure} series={data} className="h-10" />)}
      </div>
      {data?.clipped && (
        <p className="text-xs text-muted">
          The chart covers the latest {plural(data.total.runs, "run")}. Settings → Usage has the sums of all.
        </p>
      )}
    </section>
  );
}
