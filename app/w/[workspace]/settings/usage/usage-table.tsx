import type { ReactNode } from "react";
import { caveat, figure, MEASURES, type Totals } from "../../../../_usage/measures";

export function UsageTable({ by, rows }: { by: string; rows: (Totals & { id: string; name: string })[] }): ReactNode {
  return (
    <div className="rounded-xl border bg-raised px-4 shadow-control">
      <table aria-label={`Usage by ${by.toLowerCase()}`} className="w-full table-fixed text-right tabular-nums">
        <thead>
          <tr className="h-9 text-xs text-muted *:font-medium">
            <th className="w-1/3 text-left sm:w-1/2">{by}</th>
            {MEASURES.map(({ name }) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id} className="h-9 border-t">
              <th scope="row" className="truncate text-left font-medium">
                {row.name}
              </th>
              {MEASURES.map((measure) => (
                <td
                  key={measure.name}
                  title={caveat(measure, row)}
                  className={measure.of(row) === null ? "text-muted" : "text-soft"}
                >
                  {figure(measure, row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
