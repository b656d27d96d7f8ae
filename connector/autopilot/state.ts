import { existsSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { Pause, RoundRecord } from "../protocol";
import { FormatVersion, VariableName } from "../state/config";
import { JsonFile } from "../state/json-file";
import { Report } from "./audit/report";
import type { Folder } from "./config/folder";
import { CliName } from "./config/schema";
import { RoundReport } from "./logs";

/** An agent's finished work. From here on a crash costs none of it. */
const Candidate = z.object({
  base: z.string(),
  tree: z.string(),
  cli: z.string(),
  runId: z.uuid(),
  report: Report.optional(),
  isAccepted: z.boolean().optional(),
  /** Saved before it is pushed, so that after a crash the remote can be asked for this very commit. */
  commit: z.object({ hash: z.string(), subject: z.string() }).optional(),
});
export type Candidate = z.infer<typeof Candidate>;

/** A round that is not over. */
const OpenRound = z.object({
  /** The repository and the branch that it is for. */
  target: z.string(),
  startedAt: z.string(),
  record: RoundRecord,
  /** What the agent's folder was checked out from, while it may have work in it. */
  workingOn: z.string().optional(),
  candidate: Candidate.optional(),
  /** What the agent last said of its work, or what stood in for that. */
  report: Report.optional(),
});
export type OpenRound = z.infer<typeof OpenRound>;

/** The options of `autopilot run` that last as long as its loop. */
export const Choices = z.object({
  cliOrder: z.array(CliName).optional(),
  tokenEnv: VariableName.optional(),
  deviceId: z.uuid().optional(),
  local: z.boolean().optional(),
});
export type Choices = z.infer<typeof Choices>;

const State = z.object({
  version: FormatVersion,
  id: z.uuid(),
  /** The one connector that runs this folder, and the config that it runs. */
  home: z.string(),
  config: z.string(),
  choices: Choices,
  loop: z.enum(["off", "on", "finished"]),
  nextRoundAt: z.number().optional(),
  pause: Pause.optional(),
  lapsedPause: Pause.optional(),
  round: OpenRound.optional(),
  /** Saved together with the round's end, and copied to the log afterwards. */
  lastReport: RoundReport.optional(),
});
export type State = z.infer<typeof State>;

export function statePath(folder: Folder): string {
  return join(folder.path, "autopilot.state.json");
}

export function readState(folder: Folder): State | undefined {
  return existsSync(statePath(folder)) ? new JsonFile(statePath(folder), State).read() : undefined;
}

/** On disk for good when it returns. */
export function writeState(folder: Folder, state: State): void {
  writeFileAtomic.sync(statePath(folder), `${JSON.stringify(state, null, 2)}\n`, { mode: 0o600 });
}
