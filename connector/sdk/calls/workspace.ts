import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import { v5 as derive } from "uuid";
import { isFinal } from "../../protocol";
import { ConnectorError } from "../../state/errors";
import { ApiError, type Client, createClient } from "../client";
import type { Backend, Call } from "./backend";
import { Hints } from "./hints";
import type { RunEnding, StreamEvent } from "./types";

const REQUESTS_AT_ONCE = 8;
const RETRY_MS = 1000;
const TRANSIENT = ["UNREACHABLE", "TOO_MANY_REQUESTS"];
/** How long a server may be away or at its minute's limit. A wait holds out longer, since its run goes on meanwhile. */
const RETRY_FOR_MS = { start: 65_000, wait: 10 * 60_000 };

/** Carries calls out on a workspace's agents, as the person whose token it has. */
export class WorkspaceBackend implements Backend {
  private readonly limit: LimitFunction = pLimit(REQUESTS_AT_ONCE);
  private hints: Hints | undefined;

  private constructor(
    private readonly client: Client,
    private readonly login: { url: string; token: string; userId: string; workspace: string },
  ) {}

  static async open(url: string, token: string): Promise<WorkspaceBackend> {
    const client = createClient({ url, token });
    const { user, workspaces } = await client.accounts.me.query().catch((error: unknown) => {
      if (!(error instanceof ApiError) || error.code !== "UNAUTHORIZED") throw error;
      throw new ConnectorError(
        "refused",
        "MUSTER_TOKEN is wrong, expired or revoked. Create one under Settings → API tokens.",
      );
    });
    // A token is good for one workspace.
    const workspace = workspaces[0]?.slug;
    if (!workspace) throw new ConnectorError("refused", "MUSTER_TOKEN belongs to no workspace. Create another.");
    return new WorkspaceBackend(client, { url: new URL(url).origin, token, userId: user.id, workspace });
  }

  async start({ key, cwd: project, thread: threadId, ...call }: Call): Promise<string> {
    const { workspace, userId } = this.login;
    const id = call.id ?? (key === undefined ? randomUUID() : derive(Buffer.from(`${workspace} ${key}`), userId));
    const input = { ...call, id, workspace, project, threadId };
    await this.ask("start", () => this.client.runs.start.mutate(input)).catch((error: unknown) => {
      if (key === undefined || !(error instanceof ApiError) || error.code !== "CONFLICT") throw error;
      throw new ConnectorError("conflict", `The key belongs to the run ${id}, which has other input. Use another key.`);
    });
    return id;
  }

  async ended(runId: string): Promise<RunEnding> {
    const hints = this.hintsAbout(runId, false);
    try {
      for (;;) {
        await hints.next();
        const run = await this.ask("wait", () => this.client.runs.get.query({ runId }));
        const { status, output, failure, inputTokens, outputTokens, costUsd } = run;
        if (!isFinal(status)) continue;
        const changedFiles = run.kind === "think" ? [] : await this.changedFiles(runId);
        return { status, text: output ?? "", failure, usage: { inputTokens, outputTokens, costUsd }, changedFiles };
      }
    } finally {
      await hints.return();
    }
  }

  async *events(runId: string): AsyncGenerator<StreamEvent> {
    const hints = this.hintsAbout(runId, true);
    try {
      let afterSeq = 0;
      let hasMore = false;
      for (;;) {
        if (!hasMore) await hints.next();
        const { items, nextCursor } = await this.ask("wait", () => this.client.runs.events.query({ runId, afterSeq }));
        yield* items;
        if (items.at(-1)?.type === "end") return;
        afterSeq = items.at(-1)?.seq ?? afterSeq;
        hasMore = nextCursor !== null;
      }
    } finally {
      await hints.return();
    }
  }

  async cancel(runId: string): Promise<boolean> {
    const run = await this.ask("start", () => this.client.runs.get.query({ runId }));
    if (isFinal(run.status)) return false;
    await this.ask("start", () => this.client.runs.cancel.mutate({ runId }));
    return (await this.ended(runId)).status === "cancelled";
  }

  private async changedFiles(runId: string): Promise<string[]> {
    try {
      const { files } = await this.ask("wait", () => this.client.changes.diff.query({ runId }));
      return files.map(({ path }) => path);
    } catch (error) {
      // A run that changed nothing has no diff.
      if (error instanceof ApiError && error.code === "NOT_FOUND") return [];
      throw error;
    }
  }

  private hintsAbout(runId: string, ofEvents: boolean): AsyncGenerator<void, void> {
    const { url, token, workspace } = this.login;
    this.hints ??= new Hints(url, token, workspace);
    return this.hints.about(runId, ofEvents);
  }

  /** Every request here is safe to repeat. */
  private async ask<Result>(purpose: keyof typeof RETRY_FOR_MS, request: () => Promise<Result>): Promise<Result> {
    let giveUpAt: number | undefined;
    for (;;) {
      try {
        return await this.limit(request);
      } catch (error) {
        giveUpAt ??= Date.now() + RETRY_FOR_MS[purpose];
        if (!(error instanceof ApiError) || !TRANSIENT.includes(error.code) || Date.now() > giveUpAt) throw error;
        await sleep(RETRY_MS);
      }
    }
  }
}
