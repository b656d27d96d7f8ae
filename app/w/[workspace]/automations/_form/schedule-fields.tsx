import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useId, useState, type ReactNode } from "react";
import { api } from "../../../../_lib/api";
import { explain } from "../../../../_lib/errors";
import { Button } from "../../../../_ui/button";
import { TextField } from "../../../../_ui/field";

const ZONES = ["UTC", ...Intl.supportedValuesOf("timeZone")];
const EXAMPLES = {
  "0 * * * *": "Hourly",
  "0 9 * * *": "Daily",
  "0 9 * * 1-5": "Weekdays",
  "0 9 * * 1": "Mondays",
  "0 9 1 * *": "Monthly",
};

/** In the schedule's own zone, and with no space that a line could break at. */
function formatFiring(at: string, timeZone: string): string {
  const moment = new Date(at);
  const year = moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const day = { weekday: "short", year, month: "short", day: "numeric" } as const;
  const time = { hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZone } as const;
  return moment.toLocaleString(undefined, { ...day, ...time }).replaceAll(" ", "\u00A0");
}

export function ScheduleFields({ initial }: { initial?: { cron: string; timeZone: string } }): ReactNode {
  const [cron, setCron] = useState(initial?.cron ?? "0 9 * * 1-5");
  const [timeZone, setTimeZone] = useState(initial?.timeZone ?? Intl.DateTimeFormat().resolvedOptions().timeZone);
  const zones = useId();
  const { data, error } = useQuery(
    api.triggers.explain.queryOptions({ cron, timeZone }, { placeholderData: keepPreviousData, gcTime: 0 }),
  );

  return (
    <div className="grid gap-2">
      <div className="grid grid-cols-2 gap-3">
        <TextField
          label="Cron expression"
          name="cron"
          className="font-mono"
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          required
          value={cron}
          onChange={({ target }) => setCron(target.value)}
        />
        <TextField
          label="Time zone"
          name="timeZone"
          list={zones}
          autoComplete="off"
          required
          value={timeZone}
          onChange={({ target }) => setTimeZone(target.value)}
        />
        <datalist id={zones}>
          {ZONES.map((zone) => (
            <option key={zone} value={zone} />
          ))}
        </datalist>
      </div>
      <div className="-ml-2 flex flex-wrap">
        {Object.entries(EXAMPLES).map(([example, name]) => (
          <Button key={example} size="small" variant="ghost" onClick={() => setCron(example)}>
            {name}
          </Button>
        ))}
      </div>
      <div role="status" className="min-h-14 rounded-lg border bg-sunken px-3 py-2">
        {error ? (
          <p className="text-bad">
            {explain(error).replace("cron:", "The expression").replace("timeZone:", "The zone")}
          </p>
        ) : (
          data && (
            <>
              <p className="font-medium">{data.words}</p>
              <p className="text-xs text-muted">
                Next: {data.next.map((at) => formatFiring(at, data.timeZone)).join(" · ")}
              </p>
            </>
          )
        )}
      </div>
    </div>
  );
}
