import { writeFile } from "node:fs/promises";
import { relative } from "node:path";
import type { Pause, RoundAttempt, RoundRecord, Usage } from "../../protocol";
import type { Recorder } from "../../runner/recorder";
import type { Folder, Settings } from "../config/folder";
import { logEvent, type RoundReport } from "../logs";
import type { OpenRound } from "../state";
import type { LentTerminal } from "./terminal";
import type { RoundTools } from "./tools";

export interface Ending {
  status: NonNullable<RoundRecord["status"]>;
  message: string;
  pause?: Pick<Pause, "cause" | "resumesAt">;
}

export interface RoundParts extends RoundTools {
  folder: Folder;
  settings: Settings;
  open: OpenRound;
  /** Puts `open` on disk. */
  save: () => void;
  earlier: RoundReport[];
  recorder: Recorder;

  terminal: LentTerminal | undefined;
}

/** What the steps of a round share, and how they leave word of what they do. */
export interface Round extends RoundParts {
  tell: (event: string, message: string) => void;
  noteAttempt: (attempt: RoundAttempt) => void;
  noteUsage: (usage: Usage) => void;
  /** Writes a change to `logs/patches/`, and returns the file's name there. Does nothing for no change. */
  keepPatch: (base: string, tree: string) => Promise<string | undefined>;
}

export function roundOf(parts: RoundParts): Round {
  const { folder, open, save, recorder, clone, children } = parts;
  const { record } = open;
  const { redactor } = recorder;
  const tell = (event: string, message: string): void => {
    logEvent(folder, { event, round_id: record.number, message: redactor.scrub(message) });
    recorder.record({ type: "notice", level: "info", text: message });
  };
  return {
    ...parts,
    tell,
    noteAttempt(attempt) {
      record.attempts.push(redactor.scrub(attempt));
      save();
      recorder.record({ type: "round", ...record });
    },
    noteUsage({ inputTokens = 0, outputTokens = 0, costUsd }) {
      record.tokens += inputTokens + outputTokens;
      if (costUsd !== undefined) record.costUsd = (record.costUsd ?? 0) + costUsd;
    },
    async keepPatch(base, tree) {
      const patch = (await clone.patch(base, tree)).toString("latin1");
      if (patch === "") return undefined;
      const path = folder.log("patches", `round-${record.number}-${tree.slice(0, 8)}.patch`);
      const { gitToken } = children.context;
      await writeFile(path, gitToken ? patch.replaceAll(gitToken, "[redacted]") : patch, "latin1");
      const name = relative(folder.path, path);
      tell("patch_kept", `The work is kept in ${name}.`);
      return name;
    },
  };
}
