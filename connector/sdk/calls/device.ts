import pLimit, { type LimitFunction } from "p-limit";
import { sharedClient } from "../../daemon/shared-client";
import { invoker, nameOf, thinkers, workerNamed } from "../../jobs/choose-worker";
import { JobRecords } from "../../jobs/records";
import { submitJob } from "../../jobs/submit";
import { sha256 } from "../../platform/digest";
import { isFinal } from "../../protocol";
import { configFile } from "../../state/config";
import { ConnectorError } from "../../state/errors";
import { realFolder } from "../../state/folders";
import type { Home } from "../../state/home";
import type { Backend, Call } from "./backend";
import type { RunEnding, StreamEvent } from "./types";

/** Each is a file that the daemon syncs, so more at once would be no faster. */
const SUBMISSIONS_AT_ONCE = 16;

function digest(value: unknown): string {
  return sha256(JSON.stringify(value));
}

/** Carries calls out on this device, as jobs. */
export class DeviceBackend implements Backend {
  private readonly records: JobRecords;
  private readonly submitting: LimitFunction = pLimit(SUBMISSIONS_AT_ONCE);

  constructor(private readonly home: Home) {
    this.records = new JobRecords(home);
  }

  async start(call: Call): Promise<string> {
    // Before any wait, in case the script changes folder meanwhile.
    const cwd = realFolder(call.cwd ?? process.cwd());
    return this.submitting(() => this.submit({ ...call, cwd }));
  }

  async ended(runId: string): Promise<RunEnding> {
    if (!this.hasEnded(runId)) await sharedClient(this.home)("followRun", { id: runId });
    const job = this.records.details(runId);
    if (!job || !isFinal(job.status)) throw this.notComing(runId);
    const { status, stdout: text, failure, usage, changedFiles } = job;
    return { status, text, failure, usage, changedFiles };
  }

  async *events(runId: string): AsyncGenerator<StreamEvent> {
    const cursor = { offset: 0 };
    let seq = 0;
    let isLive = true;
    for (;;) {
      for (const event of this.records.eventsFrom(runId, cursor)) {
        yield { ...event, seq: ++seq };
        if (event.type === "end") return;
      }
      if (!isLive) throw this.notComing(runId);
      isLive = await sharedClient(this.home)("followRun", { id: runId, offset: cursor.offset });
    }
  }

  async cancel(runId: string): Promise<boolean> {
    return this.records.cancel(runId) && (await this.ended(runId)).status === "cancelled";
  }

  private async submit({ agent, key, id, token, prompt, thread, ...options }: Call): Promise<string> {
    const { home } = this;
    if (id !== undefined && this.records.get(id)) return id;
    const config = configFile(home).read();
    const named = agent === undefined ? undefined : workerNamed(config, agent);
    const [worker, ...standbys] =
      named || options.kind === "job" ? [named ?? invoker(home, config)] : await thinkers(home, config);
    const { cwd, timeoutMs, fallback = standbys.length > 0 ? standbys.map(nameOf) : undefined } = options;
    const keyed =
      key === undefined ? undefined : { name: digest(key), input: digest([prompt, named, thread, options]) };
    const extras = { ...options, id, token, config, key: keyed, threadId: thread };
    return submitJob(home, worker, prompt, { cwd, timeoutMs, fallback }, extras);
  }

  private hasEnded(runId: string): boolean {
    return isFinal(this.records.get(runId)?.status ?? "queued");
  }

  private notComing(runId: string): ConnectorError {
    return this.records.get(runId)
      ? new ConnectorError("stopped", `The daemon has stopped. The run ${runId} stays queued until: agent-connector up`)
      : new ConnectorError("not_found", `This device has no run ${runId}. See: agent-connector jobs list`);
  }
}
