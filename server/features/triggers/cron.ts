import { line } from "@muster/connector/protocol";
import { Cron } from "croner";
import cronstrue from "cronstrue";

export interface Schedule {
  cron: string;
  timeZone: string;
}

/**
 * The next times after `after`. As in Vixie cron, a fixed time of day comes once on the days when clocks change, and
 * a schedule with `*` or a step in its hour or minute follows real time.
 */
export function timesAfter({ cron, timeZone }: Schedule, after: Date, count: number): Date[] {
  return new Cron(cron, { timezone: timeZone, mode: "5-part", fixedTimeRule: "no-wildcard" }).nextRuns(count, after);
}

export function nextTime(schedule: Schedule, after = new Date()): Date | null {
  return timesAfter(schedule, after, 1)[0] ?? null;
}

export function inWords(cron: string): string {
  return cronstrue.toString(cron, { use24HourTimeFormat: true, verbose: /^(\d+ \d+ \* \* \*|@.*)$/.test(cron) });
}

function faultOf(cron: string): string | undefined {
  if (!/^(@\w+|\S+( \S+){4})$/.test(cron) || cron.includes(":")) {
    return "must have five fields (minute, hour, day, month, weekday), such as 0 9 * * 1-5";
  }
  try {
    if (!nextTime({ cron, timeZone: "UTC" })) return "names a day that never comes";
    inWords(cron);
    return undefined;
  } catch (error) {
    const reason = (error instanceof Error ? error.message : String(error)).replace(/^(CronPattern|Error): /, "");
    return `cannot be read (${reason})`;
  }
}

export const CronExpression = line(200)
  .overwrite((cron) => (cron.startsWith("@") ? cron.toLowerCase() : cron.toUpperCase()))
  .superRefine((cron, context) => {
    const fault = faultOf(cron);
    if (fault) context.addIssue(fault);
  });

export const TimeZone = line(100).transform((name, context) => {
  try {
    const { timeZone } = new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions();
    // Only its letter case is taken, since it would turn Kyiv into Kiev.
    return timeZone.toLowerCase() === name.toLowerCase() ? timeZone : name;
  } catch {
    context.addIssue("must be a time zone such as Europe/Berlin or UTC");
    return name;
  }
});
