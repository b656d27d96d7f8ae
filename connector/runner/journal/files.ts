import { closeSync, existsSync, openSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { isNotFound } from "../../platform/files";
import { parseLine } from "../../platform/json-lines";
import { RunEvent, type RunEventOf } from "../../protocol";
import type { Home } from "../../state/home";
import { StartRecord } from "./journal";
import { firstLine, lastLine } from "./lines";

/** A journal is `open` while its run goes on or a workspace is still owed it, and then `done`. */
type JournalState = "open" | "done";

export interface Outline {
  start: StartRecord;
  end: RunEventOf<"end"> | undefined;
}

export function parseEvent(line: string): RunEvent | undefined {
  return parseLine(RunEvent, line);
}

/** Where journals lie, and how any process may read them. */
export class JournalFiles {
  readonly folders: Record<JournalState, string>;

  constructor(home: Home) {
    this.folders = { open: home.folder("runs", "open"), done: home.folder("runs", "done") };
  }

  path(state: JournalState, id: string): string {
    return join(this.folders[state], `${id}.jsonl`);
  }

  ids(state: JournalState): string[] {
    return readdirSync(this.folders[state]).flatMap((name) => /^(.+)\.jsonl$/.exec(name)?.[1] ?? []);
  }

  /** The descriptor stays good when the journal moves. The folders are tried in the order of that move. */
  open(id: string): number | undefined {
    for (const state of ["open", "done"] as const) {
      const path = this.path(state, id);
      try {
        // Looking first saves an exception for each of the thousands that a list reads.
        if (existsSync(path)) return openSync(path, "r");
      } catch (error) {
        if (!isNotFound(error)) throw error;
      }
    }
    return undefined;
  }

  read<Result>(id: string, read: (fd: number) => Result): Result | undefined {
    const fd = this.open(id);
    if (fd === undefined) return undefined;
    try {
      return read(fd);
    } finally {
      closeSync(fd);
    }
  }

  /** A journal's two ends, without reading what lies between. */
  outline(id: string): Outline | undefined {
    return this.read(id, (fd) => {
      const start = parseLine(StartRecord, firstLine(fd));
      const last = parseEvent(lastLine(fd));
      return start && { start, end: last?.type === "end" ? last : undefined };
    });
  }

  /** Deletes finished journals last written over `maxAgeMs` ago, so never one that is still owed. Returns how many. */
  prune(maxAgeMs: number, matches: (id: string) => boolean = () => true): number {
    const ageOf = (id: string): number =>
      Date.now() - Math.floor(statSync(this.path("done", id), { throwIfNoEntry: false })?.mtimeMs ?? Infinity);
    const old = this.ids("done").filter((id) => ageOf(id) >= maxAgeMs && matches(id));
    for (const id of old) rmSync(this.path("done", id), { force: true });
    return old.length;
  }
}
