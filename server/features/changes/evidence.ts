import type { CheckResult, Failure, Preset, RunDiff, RunKind, RunStatus } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import { runsVisibleTo } from "../runs/access";
import { getRun, readEvents } from "../runs/reading";
import { type CheckView, checksOf } from "./checks";
import { type Decision, Decisions } from "./decisions";
import { actionsOn, type ActionView, getDiff } from "./reading";

const MAX_CHAIN = 100;

interface Named {
  id: string;
  name: string;
}

interface Link {
  runId: string;
  /** Null for a run that the reader may not see. */
  kind: RunKind | null;
  agent: string | null;
}

interface SentPrompt {
  text: string;
  cwd: string;
  preset?: Preset;
}

export interface Evidence {
  version: 1;
  run: {
    id: string;
    kind: RunKind;
    status: RunStatus;
    failure: Failure | null;
    createdAt: Date;
    startedAt: Date | null;
    endedAt: Date | null;
  };
  requester: Named;
  /** The runs that handed off to this one or started it, from the first on. */
  chain: Link[];
  agent: Named & { type: string };
  device: Named & { owner: Named };
  thread: { id: string; title: string } | null;
  project: Named | null;
  /** What was asked, and what each agent that tried was sent. */
  prompt: { request: string; sent: SentPrompt[] };
  decisions: Decision[];
  /** Retention has removed the log, so `prompt.sent` and `decisions` are empty whatever happened. */
  logRemoved: boolean;
  output: string | null;
  diff: RunDiff | null;
  /** `onThisTree` says whether the check ran on `diff.after`. */
  checks: (Omit<CheckView, "result"> & { result: CheckResult | null; onThisTree: boolean })[];
  cost: { inputTokens: number | null; outputTokens: number | null; usd: number | null };
  /** The commit made from the workspace that took this run's changes. */
  commit: string | null;
  actions: ActionView[];
}

async function chainTo({ db, actor }: Context, parentId: string | null): Promise<Link[]> {
  const chain: Link[] = [];
  for (let runId = parentId; runId !== null && chain.length < MAX_CHAIN;) {
    const run = await db.run.findFirst({
      where: { id: runId, AND: runsVisibleTo(actor) },
      select: { kind: true, parentId: true, agent: { select: { name: true } } },
    });
    chain.unshift({ runId, kind: run?.kind ?? null, agent: run?.agent.name ?? null });
    runId = run?.parentId ?? null;
  }
  return chain;
}

async function readLog(ctx: Context, runId: string): Promise<{ sent: SentPrompt[]; decisions: Decision[] }> {
  const [sent, decisions] = [[] as SentPrompt[], new Decisions()];
  for (let afterSeq: number | null = 0; afterSeq !== null;) {
    const page = await readEvents(ctx, { runId, afterSeq, patches: false });
    for (const event of page.items) {
      if (event.type === "prompt") sent.push({ text: event.text, cwd: event.cwd, preset: event.preset });
      decisions.add(event);
    }
    afterSeq = page.nextCursor;
  }
  return { sent, decisions: decisions.all };
}

async function checksWithOutput(ctx: Context, id: string, change: RunDiff): Promise<Evidence["checks"]> {
  const run = await ctx.db.run.findUniqueOrThrow({ where: { id }, select: { threadId: true, deviceId: true } });
  const checks = [];
  for (const check of await checksOf(ctx, { ...run, id, change })) {
    const result = await ctx.db.runCheck.findUnique({ where: { runId: check.runId }, omit: { runId: true } });
    checks.push({ ...check, result, onThisTree: result?.tree === change.after });
  }
  return checks;
}

/** All that is known of a run, in one record. */
export async function getEvidence(ctx: Context, runId: string): Promise<Evidence> {
  const run = await getRun(ctx, runId);
  const { id, kind, status, failure, createdAt, startedAt, endedAt, agent } = run;
  const device = await ctx.db.device.findUniqueOrThrow({
    where: { id: run.device.id },
    select: { id: true, name: true, owner: { select: { id: true, name: true } } },
  });
  const { sent, decisions } = await readLog(ctx, runId);
  const { isPruned } = await ctx.db.run.findUniqueOrThrow({ where: { id }, select: { isPruned: true } });
  const diff = run.change && (await getDiff(ctx, runId));
  const actions = await actionsOn(ctx, runId);
  return {
    version: 1,
    run: { id, kind, status, failure, createdAt, startedAt, endedAt },
    requester: run.requester,
    chain: await chainTo(ctx, run.parentId),
    agent: { id: agent.id, name: agent.name, type: agent.type },
    device,
    thread: run.thread,
    project: run.project,
    prompt: { request: run.prompt, sent },
    decisions,
    logRemoved: isPruned,
    output: run.output,
    diff,
    checks: diff ? await checksWithOutput(ctx, runId, diff) : [],
    cost: { inputTokens: run.inputTokens, outputTokens: run.outputTokens, usd: run.costUsd },
    commit: actions.find((action) => action.kind === "commit")?.commit ?? null,
    actions,
  };
}
