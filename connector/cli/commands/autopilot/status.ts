import type { ListedAutopilot } from "../../../autopilot/calls";
import { PAUSE_TITLES, timeOf } from "../../../autopilot/wording";
import { daemonClient, daemonStatus } from "../../../daemon/local/client";
import type { AutopilotStatus } from "../../../protocol";
import type { Invocation } from "../../invocation";
import { hint, inert, mark, shortPath, table } from "../../terminal";

function doing({ state, pause, nextRoundAt }: AutopilotStatus): string {
  if (state === "running") return `${mark.good} at work`;
  if (pause) {
    const until = pause.resumesAt ? ` until ${timeOf(pause.resumesAt)}` : "";
    return `${mark.warning} paused${until}: ${pause.cause === "person" ? pause.reason : PAUSE_TITLES[pause.cause]}`;
  }
  if (nextRoundAt) return `${mark.good} next round at ${timeOf(nextRoundAt)}`;
  return `${mark.off} ${state === "finished" ? "finished" : "no loop is on"}`;
}

export function describeAutopilots(autopilots: ListedAutopilot[]): string {
  const rows = autopilots.map(({ status, lastReport, path }) => [
    inert(status.name),
    doing(status),
    lastReport ? `${lastReport.round_id}: ${lastReport.status.replace("_", " ")}` : "–",
    shortPath(path),
  ]);
  return table(["Autopilot", "Status", "Last round", "Folder"], rows);
}

export async function status({ home, terminal }: Invocation): Promise<void> {
  const running = (await daemonStatus(home)) !== undefined;
  const autopilots = running ? await daemonClient(home)("listAutopilots", null) : [];
  const none = running
    ? `No autopilot has run on this device. See: ${hint("autopilot --help")}`
    : `${mark.off} The daemon is not running, so no autopilot is. Start it: ${hint("up")}`;
  terminal.result({ running, autopilots }, autopilots.length > 0 ? describeAutopilots(autopilots) : none);
}
