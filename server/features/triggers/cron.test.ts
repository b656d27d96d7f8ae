import { describe, expect, test } from "vitest";
import { CronExpression, inWords, nextTime, TimeZone } from "./cron";

/** Goes from firing to firing as the scheduler does: each time from a moment after the last. */
function firings(cron, timeZone, from, count) {
  let now = new Date(from);
  return Array.from({ length: count }, () => {
    const time = nextTime({ cron, timeZone }, now)!;
    now = new Date(time.getTime() + 20);
    return time.toISOString().slice(5, 16);
  });
}

describe("when clocks change", () => {
  test.each([
    [
      "a time that is skipped comes right after the gap",
      "30 2 * * *",
      "2027-03-27T00:00Z",
      ["03-27T01:30", "03-28T01:00", "03-29T00:30"],
    ],
    [
      "a time that is repeated comes once",
      "30 2 * * *",
      "2027-10-30T00:00Z",
      ["10-30T00:30", "10-31T00:30", "11-01T01:30"],
    ],
    ["also in a list of hours", "30 2,14 * * *", "2027-10-31T00:00Z", ["10-31T00:30", "10-31T13:30"]],
    ["also after a restart in the repeated hour", "30 2 * * *", "2027-10-31T01:10Z", ["11-01T01:30"]],
    ["hourly stays hourly in spring", "0 * * * *", "2027-03-27T23:30Z", ["03-28T00:00", "03-28T01:00", "03-28T02:00"]],
    ["hourly stays hourly in autumn", "0 * * * *", "2027-10-30T23:30Z", ["10-31T00:00", "10-31T01:00", "10-31T02:00"]],
  ])("%s", (_about, cron, from, expected) => {
    expect(firings(cron, "Europe/Berlin", from, expected.length)).toEqual(expected);
  });
});

test("an expression is read as people type it, and put in words", () => {
  expect(inWords(CronExpression.parse(" 0\t9  * * mon-fri\r\n"))).toBe("At 09:00, Monday through Friday");
  expect(inWords(CronExpression.parse("@Daily"))).toBe("At 00:00, every day");
  expect(inWords("*/15 * * * *")).toBe("Every 15 minutes");
  expect([" europe/berlin ", "utc", "Europe/Kyiv"].map((zone) => TimeZone.parse(zone))).toEqual([
    "Europe/Berlin",
    "UTC",
    "Europe/Kyiv",
  ]);
});

test.each([
  ["* * * * * *", "five fields"],
  ["2030-01-01T00:00:00", "five fields"],
  ["61 * * * *", "minute: 61"],
  ["0 0 30 2 *", "never comes"],
  ["@reboot", "not supported"],
])("%s is refused", (cron, reason) => {
  expect(CronExpression.safeParse(cron).error?.message).toContain(reason);
});
