import { closeSync, existsSync, openSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { basename, join } from "node:path";
import { type Outcome, RunEvent } from "../../protocol";
import type { Home } from "../../state/home";
import { Journal, StartRecord } from "./journal";
import { parseLine, readBytes, scanLines } from "./lines";

export const INTERRUPTED: Outcome = {
  status: "failed",
  failure: {
    reason: "interrupted",
    message: "The connector stopped during this run.",
    remedy: "It may have done part of the work. Check the folder, then retry.",
  },
};

function readStart(path: string): StartRecord | undefined {
  const fd = openSync(path, "r");
  try {
    return StartRecord.safeParse(parseLine(readBytes(fd, 0, scanLines(fd, 1).end).toString())).data;
  } finally {
    closeSync(fd);
  }
}

function endsWithEnd(journal: Journal): boolean {
  if (journal.written.seq === 0) return false;
  const { lines } = journal.read(journal.positionAfter(journal.written.seq - 1), 1);
  return RunEvent.safeParse(parseLine(lines)).data?.type === "end";
}

async function syncFolder(path: string): Promise<void> {
  // Windows cannot sync a folder, and needs no such step.
  if (process.platform === "win32") return;
  const folder = await open(path, "r");
  await folder.sync().finally(() => folder.close());
}

/** Journals lie in `open` while they run or a workspace is still owed them, and then in `done`. */
export class JournalStore {
  private readonly openFolder: string;
  private readonly doneFolder: string;

  constructor(home: Home) {
    this.openFolder = home.folder("runs", "open");
    this.doneFolder = home.folder("runs", "done");
  }

  has(id: string): boolean {
    return existsSync(this.openPath(id)) || existsSync(this.donePath(id));
  }

  create(start: StartRecord): Journal {
    writeFileSync(this.openPath(start.id), `${JSON.stringify(start)}\n`, { flag: "wx", mode: 0o600 });
    return new Journal(this.openPath(start.id), start);
  }

  /** Once this resolves, not even a power cut lets the run start a second time. */
  async persistStart(journal: Journal): Promise<void> {
    await Promise.all([journal.sync(), syncFolder(this.openFolder)]);
  }

  /** What the last daemon left open, each now ended. */
  recoverAll(): Journal[] {
    return readdirSync(this.openFolder).flatMap((name) => this.load(basename(name, ".jsonl")) ?? []);
  }

  /** The journal of a run that is not running here, ended. One that is missing is begun anew from `start`. */
  recover(start: StartRecord): Journal {
    if (existsSync(this.donePath(start.id))) renameSync(this.donePath(start.id), this.openPath(start.id));
    return this.load(start.id) ?? interrupt(this.create(start));
  }

  archive(journal: Journal): void {
    journal.close();
    renameSync(this.openPath(journal.start.id), this.donePath(journal.start.id));
  }

  private load(id: string): Journal | undefined {
    const path = this.openPath(id);
    if (!existsSync(path)) return undefined;
    const start = readStart(path);
    if (!start) {
      renameSync(path, `${this.donePath(id)}.damaged`);
      return undefined;
    }
    const journal = new Journal(path, start);
    journal.ended = endsWithEnd(journal);
    return journal.ended ? journal : interrupt(journal);
  }

  private openPath(id: string): string {
    return join(this.openFolder, `${id}.jsonl`);
  }

  private donePath(id: string): string {
    return join(this.doneFolder, `${id}.jsonl`);
  }
}

function interrupt(journal: Journal): Journal {
  journal.append({ type: "end", at: Date.now(), output: "", ...INTERRUPTED });
  return journal;
}

/** The server has events that a crash took from this journal. Marks their place, and ends the run past them. */
export function bridgeGap(journal: Journal, serverSeq: number): void {
  const text = "The device lost part of this run's journal.";
  for (let seq = journal.written.seq; seq <= serverSeq; seq++) {
    journal.append({ type: "notice", at: Date.now(), level: "warning", text });
  }
  interrupt(journal);
}
