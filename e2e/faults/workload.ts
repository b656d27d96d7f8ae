import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { isFinal } from "@muster/connector/protocol";
import type { LogSnapshot } from "../../app/_lib/live/run-log";
import type { Account } from "../fixtures/api";
import type { Dice } from "./dice";
import type { Machine } from "./machine";
import { insist, isRefusal, within } from "./patience";
import type { World } from "./world";

const POLL_MS = 1500;
/** `abandon` never ends unless its cancellation arrives. */
const KINDS = ["stream", "stream", "job", "allow", "deny", "cancel", "abandon"] as const;

/** A request that the server has acknowledged. */
export interface Errand {
  /** Also the mark that its agent leaves when prompted, and that its command leaves when run. */
  id: string;
  kind: (typeof KINDS)[number];
  machine: Machine;
  runId: string;
  count: number;
  askedAt: number;
  /** The approval whose answer the server has acknowledged. */
  decided?: string;
}

function commandFor(kind: Errand["kind"], id: string): string[] {
  if (kind === "abandon") return ["run sleep 6000"];
  return kind === "allow" || kind === "deny" ? [`run echo ${id} >> effects`] : [];
}

/** One person for each agent, who asks, approves or cancels, waits for the end, and asks again. */
export class Workload {
  readonly errands: Errand[] = [];
  /** What was posted and acknowledged, in order, by thread. */
  readonly posts = new Map<string, { id: string; text: string }[]>();
  isStopping = false;

  constructor(
    private readonly world: World,
    private readonly owner: Account,
  ) {}

  async openThread(): Promise<string> {
    const { api, workspace } = this.owner;
    const { id } = await api.threads.create.mutate({ workspace, title: "Under faults" });
    this.posts.set(id, []);
    return id;
  }

  async keepBusy(machine: Machine, agent: string, threadId: string, dice: Dice): Promise<void> {
    for (const kind of dice.deal(KINDS, Infinity)) {
      if (this.isStopping) return;
      const [id, count, patienceMs] = [randomUUID(), dice.between(20, 150), dice.between(0, 1000)];
      const prompt = [`mark ${id}`, `count ${count} 10`, ...commandFor(kind, id)].join(" then ");
      const askedAt = Date.now();
      const runId = await (kind === "job"
        ? this.startJob(id, agent, prompt)
        : this.post(threadId, id, `@${agent} ${prompt}`));
      const errand: Errand = { id, kind, machine, runId, count, askedAt };
      this.errands.push(errand);
      for (const tab of this.world.tabs) tab.follow(runId);
      await this.seeThrough(errand, patienceMs);
    }
  }

  private async startJob(id: string, agent: string, prompt: string): Promise<string> {
    const { api, workspace } = this.owner;
    return (await this.insist((options) => api.runs.start.mutate({ id, workspace, agent, prompt }, options))).id;
  }

  /** Twice at once, as by a double click. */
  private async post(threadId: string, id: string, text: string): Promise<string> {
    const send = (): Promise<{ runIds: string[] }> =>
      this.insist((options) => this.owner.api.messages.post.mutate({ id, threadId, text }, options));
    const [{ runIds }] = await Promise.all([send(), send()]);
    this.posts.get(threadId)?.push({ id, text });
    return runIds[0] ?? "";
  }

  private async seeThrough(errand: Errand, patienceMs: number): Promise<void> {
    const { api } = this.owner;
    const { runId, kind } = errand;
    const cancel = async (): Promise<void> => {
      await sleep(patienceMs);
      await this.insist((options) => api.runs.cancel.mutate({ runId }, options));
    };
    if (kind === "cancel") await cancel();
    const hasNews = ({ end, openAsks }: LogSnapshot): boolean => Boolean(end ?? (!errand.decided && openAsks.length));
    for (;;) {
      await sleep(50);
      await within(POLL_MS, () => this.world.tabs.some((tab) => hasNews(tab.shown(runId))));
      this.world.over.signal.throwIfAborted();
      const { status } = await this.insist((options) => api.runs.get.query({ runId }, options));
      if (isFinal(status)) return;
      if (status !== "waiting" || errand.decided) continue;
      errand.decided = await this.decide(errand);
      if (errand.decided && kind === "abandon") await cancel();
    }
  }

  private async decide({ runId, kind }: Errand): Promise<string | undefined> {
    const { api, workspace } = this.owner;
    const { items } = await this.insist((options) => api.approvals.list.query({ workspace }, options));
    const approvalId = items.find((item) => item.runId === runId)?.id;
    if (!approvalId) return undefined;
    const decision = kind === "deny" ? "deny" : "allow";
    try {
      await this.insist((options) => api.approvals.decide.mutate({ approvalId, decision }, options));
      return approvalId;
    } catch (error) {
      // The run was interrupted meanwhile. If it was not, it never ends, and that is reported.
      if (isRefusal(error)) return undefined;
      throw error;
    }
  }

  private insist<Result>(call: (options: { signal: AbortSignal }) => Promise<Result>): Promise<Result> {
    return insist(this.world.over.signal, call);
  }
}
