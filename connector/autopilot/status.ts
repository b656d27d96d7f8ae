import { remoteIdentity } from "../git/repository";
import type { AutopilotStatus, Pause } from "../protocol";
import type { Settings } from "./config/folder";
import { toolsInOrder } from "./round/clis";
import type { State } from "./state";

const ABSOLUTE_PATH = /(?<=^|[\s"'(])(?:file:\/\/|[A-Z]:)?(?:[\\/][^\s\\/"']+)+[\\/]([^\s\\/"']+)/g;

const BETWEEN_ROUNDS = { on: "waiting", off: "stopped", finished: "finished" } as const;

function activityOf({ pause, loop }: State, runId: string | undefined): AutopilotStatus["state"] {
  if (runId) return "running";
  return pause ? "paused" : BETWEEN_ROUNDS[loop];
}

export function statusOf(state: State, settings: Settings, runId: string | undefined): AutopilotStatus {
  const { id, pause, lapsedPause, nextRoundAt, choices } = state;
  const now = activityOf(state, runId);
  return {
    id,
    name: settings.project_name,
    task: settings.task_requirement,
    branch: settings.branch,
    remote: remoteIdentity(settings.repo_url),
    timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
    clis: toolsInOrder(settings, choices.cliOrder).map(({ name }) => name),
    state: now,
    pause,
    lapsedPause,
    runId,
    nextRoundAt: now === "waiting" ? nextRoundAt : undefined,
  };
}

/** For a workspace, which learns no path. Those that are `known` may have spaces in them. */
export function withoutPaths(status: AutopilotStatus, known: string[]): AutopilotStatus {
  const scrubbed = (pause: Pause | undefined): Pause | undefined =>
    pause && {
      ...pause,
      reason: known.reduce((text, path) => text.replaceAll(path, "…"), pause.reason).replace(ABSOLUTE_PATH, "$1"),
    };
  return { ...status, pause: scrubbed(status.pause), lapsedPause: scrubbed(status.lapsedPause) };
}
