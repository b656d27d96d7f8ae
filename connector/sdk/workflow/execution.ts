import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { DrivenRun } from "../../daemon/driven/client";
import { ensureDaemon } from "../../daemon/launch";
import { daemonStatus } from "../../daemon/local/client";
import { JobRecords } from "../../jobs/records";
import { bindingFor } from "../../jobs/submit";
import { readStored } from "../../platform/stored";
import { clip, MAX_MESSAGE_CHARS, MAX_RESUMED_RUNS, workflowPrompt } from "../../protocol";
import { JournalFiles } from "../../runner/journal/files";
import { ConnectorError, messageOf } from "../../state/errors";
import { executionFile, type StoredExecution, workflowFolder } from "../../state/executions";
import type { Home } from "../../state/home";
import { withLock } from "../../state/json-file";
import type { Settings } from "../../workflows/settings";

/** Journals hold prompts, and an agent that works in the same checkout would commit them. */
const IGNORED = "/.gitignore\n/runs/\n/state/steps/\n/state/execution.json*\n";

export const Kept = z.object({ value: z.unknown().optional() });

function readExecution(file: ReturnType<typeof executionFile>, fresh = false): StoredExecution {
  try {
    return file.read();
  } catch (error) {
    if (fresh) return { runs: [] };
    throw new ConnectorError("config", `${messageOf(error)} Or start over, with --fresh.`, { cause: error });
  }
}

/** A workflow's folder, and the run that is now carrying it out. */
export class Execution {
  readonly records: JobRecords;
  private readonly journals: JournalFiles;
  readonly stateDir: string;
  readonly resultsDir: string;
  private readonly runsDir: string;
  private readonly valuesDir: string;
  id: string = randomUUID();
  /** The runs of its earlier attempts. */
  earlier: string[] = [];
  private isResumable = false;

  constructor(
    readonly home: Home,
    readonly name: string,
    readonly cwd: string,
    /** The command line's `--input`. An attempt that is given none takes that of the one before. */
    public given: unknown,
  ) {
    this.records = new JobRecords(home);
    this.journals = new JournalFiles(home);
    this.stateDir = workflowFolder(cwd, name, "state");
    this.resultsDir = workflowFolder(cwd, name, "results");
    this.runsDir = workflowFolder(cwd, name, "runs");
    this.valuesDir = join(this.stateDir, "steps");
    for (const folder of [this.stateDir, this.resultsDir, this.runsDir]) mkdirSync(folder, { recursive: true });
    const ignored = workflowFolder(cwd, name, ".gitignore");
    if (!existsSync(ignored)) writeFileSync(ignored, IGNORED);
  }

  /** Takes up the folder's unfinished execution, or begins one that can be taken up. */
  async open({ fresh, input, ...binding }: Settings): Promise<DrivenRun> {
    const { home, name, cwd } = this;
    const deviceId = bindingFor(home, binding);
    await ensureDaemon(home);
    const file = executionFile(cwd, name);
    return withLock(file.path, async () => {
      const { id, runs, input: givenBefore } = readExecution(file, fresh);
      const live = (await daemonStatus(home))?.runs.find((run) => runs.includes(run.id));
      if (live) {
        const remedy = `Wait for it, or stop it: agent-connector jobs cancel ${live.id.slice(0, 8)}`;
        throw new ConnectorError("conflict", `${name} is already running in this folder. ${remedy}`);
      }
      this.isResumable = true;
      if (id && !fresh) {
        this.id = id;
        this.earlier = runs;
      } else {
        await this.abandon(runs);
      }
      if (!fresh && this.given === undefined) this.given = givenBefore;
      const run = { id: randomUUID(), kind: "workflow" as const, name, cwd, deviceId };
      mkdirSync(this.valuesDir, { recursive: true });
      const stored: StoredExecution = { id: this.id, runs: [...this.earlier, run.id], input: this.given };
      await writeFileAtomic(file.path, JSON.stringify(stored), { mode: 0o600 });
      const resumes = this.earlier.slice(-MAX_RESUMED_RUNS);
      const prompt = clip(workflowPrompt(name, this.given ?? input), MAX_MESSAGE_CHARS);
      return DrivenRun.open(home, { ...run, resumes, prompt });
    });
  }

  /** Stops what earlier attempts left at work. */
  async cancelChildrenOf(runs: string[]): Promise<void> {
    const live = (await daemonStatus(this.home))?.runs ?? [];
    for (const { id, parentId = "" } of live) if (runs.includes(parentId)) this.records.cancel(id);
  }

  /** After this, the next run starts over. */
  async complete(): Promise<void> {
    if (!this.isResumable) return;
    rmSync(executionFile(this.cwd, this.name).path, { force: true });
    await this.abandon(this.earlier);
  }

  /** A journal is redacted and capped, so a step's exact result is kept beside it. */
  async keep(stepId: string, json: string): Promise<void> {
    if (this.isResumable) await writeFileAtomic(join(this.valuesDir, `${stepId}.json`), json, { mode: 0o600 });
  }

  kept(stepId: string): z.infer<typeof Kept> | undefined {
    return readStored(Kept, join(this.valuesDir, `${stepId}.json`));
  }

  /** Copies a finished run's journal into the folder. False if there is no such run. */
  exportJournal(runId: string): boolean {
    const path = join(this.runsDir, `${runId}.jsonl`);
    if (existsSync(path)) return true;
    const outline = this.journals.outline(runId);
    if (outline?.end) this.journals.read(runId, (fd) => writeFileSync(path, readFileSync(fd), { mode: 0o600 }));
    return outline !== undefined;
  }

  private async abandon(runs: string[]): Promise<void> {
    rmSync(this.valuesDir, { recursive: true, force: true });
    await this.cancelChildrenOf(runs);
  }
}
