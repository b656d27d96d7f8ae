import clsx from "clsx";
import { useState, type ReactNode } from "react";
import { caveat, figure, type Measure, type Series } from "./measures";

const DAY_MS = 86_400_000;
const UNKNOWN_BAR = "h-1/4 border border-b-0 border-dashed border-muted";

interface BarChartProps<Total> {
  measure: Measure<Total>;
  series: Series<Total>;
  /** Sets the height of the bars. */
  className: string;
  timeZone?: string;
}

/** One measure over time. Its heading gives the total, or the step that is pointed at or reached by the arrow keys. */
export function BarChart<Total>({
  measure,
  series: { total, steps, stepMs },
  className,
  timeZone,
}: BarChartProps<Total>): ReactNode {
  const [index, setIndex] = useState<number>();
  const step = index === undefined ? undefined : steps[index];
  const highest = measure.max ?? (Math.max(...steps.map((step) => measure.of(step) ?? 0)) || 1);
  const time = stepMs < DAY_MS ? ({ hour: "numeric", minute: "2-digit" } as const) : {};
  const format = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", timeZone, ...time });
  const label = (at: string | undefined): string | undefined => at && format.format(new Date(at));

  return (
    <figure aria-label={measure.name} className="min-w-0">
      <figcaption>
        <p className="truncate text-xs text-muted">
          {measure.name}
          {step && ` · ${label(step.start) ?? ""}`}
        </p>
        <p className="flex items-baseline gap-2 whitespace-nowrap">
          <span className="text-base font-semibold tabular-nums">{figure(measure, step ?? total)}</span>
          <span title={caveat(measure, step ?? total)} className="truncate text-xs text-muted @max-xl:sr-only">
            {caveat(measure, step ?? total)}
          </span>
        </p>
      </figcaption>
      <div
        className={clsx(
          "relative mt-1.5 flex border-b border-line-strong outline-accent has-focus-visible:outline-2",
          className,
        )}
        onPointerLeave={() => setIndex(undefined)}
      >
        <input
          type="range"
          aria-label={`${measure.name} chart`}
          aria-valuetext={step && `${label(step.start) ?? ""}: ${figure(measure, step)}`}
          max={steps.length - 1}
          value={index ?? steps.length - 1}
          className="absolute inset-0 size-full opacity-0"
          onPointerMove={({ nativeEvent, currentTarget }) =>
            setIndex(Math.floor((steps.length * nativeEvent.offsetX) / currentTarget.clientWidth))
          }
          onFocus={() => setIndex(index ?? steps.length - 1)}
          onBlur={() => setIndex(undefined)}
          onChange={({ target }) => setIndex(target.valueAsNumber)}
        />
        {steps.map((step, position) => {
          const value = measure.of(step);
          return (
            <div
              key={step.start}
              className={clsx("flex min-w-0 flex-1 items-end justify-center", position === index && "bg-active")}
            >
              <div
                className={clsx("w-3/4 rounded-t-xs", value === null ? UNKNOWN_BAR : "bg-accent")}
                style={value ? { height: `max(2px, ${(100 * value) / highest}%)` } : undefined}
              />
            </div>
          );
        })}
      </div>
      <p className="mt-1 flex justify-between gap-2 text-[0.6875rem] whitespace-nowrap text-muted">
        <span>{label(steps[0]?.start)}</span>
        <span className="@max-xl:hidden">{label(steps.at(-1)?.start)}</span>
      </p>
    </figure>
  );
}
