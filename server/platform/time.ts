export const DAY_MS = 24 * 3600_000;

export function daysFromNow(days: number): Date {
  return new Date(Date.now() + days * DAY_MS);
}
