import { closeSync, fstatSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { daemonStatus } from "../daemon/local/client";
import { resumability } from "../daemon/resumable";
import { isFinal, MAX_EVENT_BYTES, type RunEvent, type RunKind } from "../protocol";
import { JobQueue } from "../runner/jobs/queue";
import { JournalFiles, parseEvent } from "../runner/journal/files";
import { countLines, readBytes } from "../runner/journal/lines";
import { ConnectorError } from "../state/errors";
import type { Home } from "../state/home";
import type { Job, JobDetails } from "./job";
import { queuedJob, startedJob } from "./view";

const POLL_MS = 20;
const POLLS_PER_CHECK = 50;
const ID = /^[\da-f-]{36}$/;

/** Reads a journal's events from `cursor.offset` to its present end, and moves the cursor along. */
function* newEvents(fd: number, cursor: { offset: number }): Generator<RunEvent> {
  for (;;) {
    const left = Math.max(0, fstatSync(fd).size - cursor.offset);
    const bytes = readBytes(fd, cursor.offset, Math.min(left, 2 * MAX_EVENT_BYTES));
    const { end } = countLines(bytes);
    if (end === 0) return;
    cursor.offset += end;
    yield* bytes
      .toString("utf8", 0, end - 1)
      .split("\n")
      .flatMap((line) => parseEvent(line) ?? []);
  }
}

/** The device's jobs, as its files show them. It needs no daemon. */
export class JobRecords {
  private readonly queue: JobQueue;
  private readonly journals: JournalFiles;
  private polls = 0;

  constructor(private readonly home: Home) {
    this.queue = new JobQueue(home);
    this.journals = new JournalFiles(home);
  }

  /** Whether any run has begun and has no `end`. */
  get hasUnended(): boolean {
    return this.journals.ids("open").some((id) => !this.journals.outline(id)?.end);
  }

  get(id: string): Job | undefined {
    return this.read(id);
  }

  /** With what only the whole journal tells. */
  details(id: string): JobDetails | undefined {
    const job = this.get(id);
    if (!job) return undefined;
    const details: JobDetails = {
      ...job,
      usage: { inputTokens: null, outputTokens: null, costUsd: null },
      changedFiles: [],
      handovers: [],
    };
    let said = "";
    this.journals.read(id, (fd) => {
      for (const event of newEvents(fd, { offset: 0 })) {
        if (event.type === "text") said += event.text;
        if (event.type === "diff") details.changedFiles = event.files.map(({ path }) => path);
        if (event.type === "handover") {
          details.handovers.push({ from: event.from, to: event.to, failure: event.failure });
          said = "";
        }
        if (event.type === "usage") {
          const { inputTokens = null, outputTokens = null, costUsd = null } = event;
          details.usage = { inputTokens, outputTokens, costUsd };
        }
      }
    });
    return { ...details, stdout: said };
  }

  /** Newest first, and without the steps of workflows. */
  list(): Job[] {
    return this.ids()
      .flatMap((id) => this.read(id, "step") ?? [])
      .sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  }

  /** The one job whose id begins so. */
  find(prefix: string): Job {
    const wanted = prefix.trim().toLowerCase();
    const [job, second] = this.ids().flatMap((id) => (wanted && id.startsWith(wanted) ? (this.get(id) ?? []) : []));
    if (second) throw new ConnectorError("usage", `Several jobs begin with ${prefix}. Give more of the id.`);
    if (!job) throw new ConnectorError("not_found", `There is no job ${prefix}. See: agent-connector jobs list`);
    return job;
  }

  /** Takes effect even if this process ends at once, or no daemon is running. False when the job is already over. */
  cancel(id: string): boolean {
    const job = this.get(id);
    if (!job || isFinal(job.status)) return false;
    this.queue.requestCancel(id);
    return true;
  }

  /** Returns how many it deleted. */
  cleanUp(maxAgeMs: number): number {
    const isResumable = resumability(this.journals);
    return this.journals.prune(maxAgeMs, (id) => this.get(id) !== undefined && !isResumable(id));
  }

  /** The job's events so far; with `follow`, until it ends. */
  async *events(id: string, follow: boolean): AsyncGenerator<RunEvent> {
    const cursor = { offset: 0 };
    for (let isOver = false; !isOver;) {
      isOver = !follow || isFinal(this.get(id)?.status ?? "failed");
      yield* this.eventsFrom(id, cursor);
      if (!isOver) await this.pause(id);
    }
  }

  /** The events that its journal has past the cursor, which moves along. */
  *eventsFrom(id: string, cursor: { offset: number }): Generator<RunEvent> {
    const fd = this.journals.open(id);
    if (fd === undefined) return;
    try {
      yield* newEvents(fd, cursor);
    } finally {
      closeSync(fd);
    }
  }

  async ended(id: string): Promise<void> {
    while (!isFinal(this.get(id)?.status ?? "failed")) await this.pause(id);
  }

  /** Throws rather than wait for a job that no daemon will start. */
  private async pause(id: string): Promise<void> {
    await sleep(POLL_MS);
    if (++this.polls % POLLS_PER_CHECK !== 0 || (await daemonStatus(this.home))) return;
    if (this.get(id)?.status !== "queued") return;
    throw new ConnectorError("stopped", `The daemon has stopped. The job ${id} stays queued until: agent-connector up`);
  }

  private read(id: string, except?: RunKind): Job | undefined {
    if (!ID.test(id)) return undefined;
    // The queue first: a job leaves it only once it has a journal.
    const spec = this.queue.get(id);
    const outline = this.journals.outline(id);
    if (!outline) return spec && queuedJob(spec);
    return outline.start.job?.kind === except ? undefined : startedJob(outline);
  }

  private ids(): string[] {
    return [...new Set([...this.queue.ids(), ...this.journals.ids("open"), ...this.journals.ids("done")])];
  }
}
