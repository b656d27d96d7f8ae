const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const day = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });
const date = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const full = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.max(0, Math.round(ms))} ms`;
  if (ms < 10_000) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.floor(ms / 1000);
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} min ${seconds % 60} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Minutes and seconds, for a figure that ticks. */
export function formatTimer(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The time of day, with as much of the date as tells it from today. */
export function formatMoment(iso: string, now: number): string {
  const moment = new Date(iso);
  const today = new Date(now);
  if (moment.toDateString() === today.toDateString()) return clock.format(moment);
  if (moment.getFullYear() !== today.getFullYear()) return date.format(moment);
  return `${day.format(moment)}, ${clock.format(moment)}`;
}

export function formatFullMoment(iso: string): string {
  return full.format(new Date(iso));
}

export function formatCount(count: number): string {
  return compact.format(count);
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A git hash, as git abbreviates it. */
export function shortId(id: string): string {
  return id.slice(0, 7);
}
