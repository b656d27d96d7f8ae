import type { Pause } from "../protocol";

export const PAUSE_TITLES: Record<Pause["cause"], string> = {
  person: "by request",
  cap: "the daily cap is reached",
  held: "a round waits for your decision",
  failed: "a round has failed",
  push_refused: "the push was refused",
  quota: "no quota is left",
  offline: "the remote cannot be reached",
  config: "the config has a fault",
  token: "the git token will not do",
  no_cli: "no CLI can be used",
};

/** By the device's clock, with the date unless that is today's. */
export function timeOf(time: number): string {
  const [day = "", clock = ""] = new Date(time).toLocaleString("sv").slice(0, 16).split(" ");
  return new Date().toLocaleString("sv").startsWith(day) ? clock : `${clock} on ${day}`;
}
