import { existsSync, renameSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import type { Outcome } from "../../protocol";
import type { Home } from "../../state/home";
import { JournalFiles } from "./files";
import { Journal, type StartRecord } from "./journal";
import { isDiskFull, Reserve } from "./reserve";

export const INTERRUPTED: Outcome = {
  status: "failed",
  failure: {
    reason: "interrupted",
    message: "The connector stopped during this run.",
    remedy: "It may have done part of the work. Check the folder, then retry.",
  },
};

async function syncFolder(path: string): Promise<void> {
  // Windows cannot sync a folder, and needs no such step.
  if (process.platform === "win32") return;
  const folder = await open(path, "r");
  await folder.sync().finally(() => folder.close());
}

/** The daemon's side of the journals: it alone creates, repairs and moves them. */
export class JournalStore {
  private readonly files: JournalFiles;
  private readonly reserve: Reserve;

  constructor(home: Home) {
    this.files = new JournalFiles(home);
    this.reserve = new Reserve(join(home.folder("runs"), "reserve"));
  }

  has(id: string): boolean {
    return existsSync(this.files.path("open", id)) || existsSync(this.files.path("done", id));
  }

  /** On a full disk the journal comes out of the reserve, and reports `trouble` before its run can begin. */
  create(start: StartRecord): Journal {
    const path = this.files.path("open", start.id);
    const begin = (flag: string): Journal => {
      writeFileSync(path, `${JSON.stringify(start)}\n`, { flag, mode: 0o600 });
      return this.open(path, start);
    };
    try {
      this.reserve.keep();
      return begin("wx");
    } catch (error) {
      if (!isDiskFull(error)) throw error;
      this.reserve.release();
      const journal = begin("w");
      queueMicrotask(() => journal.emit("trouble", error));
      return journal;
    }
  }

  /** Once this resolves, not even a power cut lets the run start a second time. */
  async persistStart(journal: Journal): Promise<void> {
    await Promise.all([journal.sync(), syncFolder(this.files.folders.open)]);
  }

  /** What the last daemon left open, each now ended. */
  recoverAll(): Journal[] {
    return this.files.ids("open").flatMap((id) => this.load(id) ?? []);
  }

  /** The journal of a run that is not running here, ended. One that is missing is begun anew from `start`. */
  recover(start: StartRecord): Journal {
    const done = this.files.path("done", start.id);
    if (existsSync(done)) renameSync(done, this.files.path("open", start.id));
    return this.load(start.id) ?? interrupt(this.create(start));
  }

  archive(journal: Journal): void {
    journal.close();
    renameSync(this.files.path("open", journal.start.id), this.files.path("done", journal.start.id));
  }

  private open(path: string, start: StartRecord): Journal {
    return new Journal(path, start).on("trouble", () => this.reserve.release());
  }

  private load(id: string): Journal | undefined {
    const path = this.files.path("open", id);
    if (!existsSync(path)) return undefined;
    const outline = this.files.outline(id);
    if (!outline) {
      renameSync(path, `${this.files.path("done", id)}.damaged`);
      return undefined;
    }
    const journal = this.open(path, outline.start);
    journal.ended = outline.end !== undefined;
    return journal.ended ? journal : interrupt(journal);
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
