import type { ChangedFile, ChangeState, RunDiff } from "@muster/connector/protocol";
import * as z from "zod";
import type { Context } from "../../platform/context";
import type { ChangeActionKind } from "../../platform/database";
import { type Page, wholeList } from "../../platform/page";
import { mayUse } from "../agents/access";
import { onDevice } from "../devices/calling";
import { runsOpenTo } from "../runs/access";
import { threadsOpenTo } from "../threads/access";
import { membershipIn, WRITER_ROLES } from "../workspaces/access";
import { changedRun, latestOf, sameWork } from "./access";
import { type CheckView, checksOf } from "./checks";
import { parseFiles } from "./recording";
import { LineComment } from "./schema";

export interface ActionView {
  kind: ChangeActionKind;
  commit: string | null;
  branch: string | null;
  url: string | null;
  user: { id: string; name: string };
  createdAt: Date;
}

export interface ChangeView extends Omit<RunDiff, "files"> {
  /** The first few files, without their patches. */
  outline: ChangedFile[];
  /** Newest first. */
  checks: CheckView[];
  /** What the device's owner has done with it, oldest first. */
  actions: ActionView[];
  /** The latest run of the thread that changed this folder, which may be this one. */
  latestRunId: string;
  /** The caller may send comments to the agent. */
  canFollowUp: boolean;
  canCheck: boolean;
  /** False for a run that is only shared with them, and for an autopilot's, which alone checks and commits. */
  canSeeFolder: boolean;
  /** The caller may commit, push and revert. */
  canAct: boolean;
}

export interface ReviewView {
  id: string;
  user: { id: string; name: string };
  createdAt: Date;
  comments: LineComment[];
}

const user = { select: { id: true, name: true } };

export function actionsOn({ db }: Context, runId: string): Promise<ActionView[]> {
  return db.changeAction.findMany({
    where: { runId },
    select: { kind: true, commit: true, branch: true, url: true, user, createdAt: true },
    orderBy: { createdAt: "asc" },
  });
}

export async function getChange(ctx: Context, runId: string): Promise<ChangeView> {
  const { userId } = ctx.actor;
  const run = await changedRun(ctx, runId);
  const { agent, device, thread, change } = run;
  const mayWrite = WRITER_ROLES.includes((await membershipIn(ctx, { id: run.workspaceId })).role);
  const isOpen = !run.isShared || (await ctx.db.run.count({ where: { id: runId, ...runsOpenTo(ctx.actor) } })) > 0;
  const mayAsk = isOpen && mayWrite && agent.activeName !== null && mayUse({ ...agent, device }, userId);
  const isInThread = !thread || thread.kind === "open" || thread.members.some((member) => member.userId === userId);
  const byAutopilot = (await ctx.db.run.count({ where: { id: run.parentId ?? runId, kind: "round" } })) > 0;
  return {
    ...change,
    canSeeFolder: isOpen && !byAutopilot,
    outline: parseFiles(change.outline),
    checks: await checksOf(ctx, run),
    actions: await actionsOn(ctx, runId),
    latestRunId: await latestOf(ctx, run),
    canFollowUp: mayAsk && isInThread,
    canCheck: mayAsk,
    canAct: mayWrite && !byAutopilot && device.ownerId === userId && device.unpairedAt === null,
  };
}

export async function getDiff(ctx: Context, runId: string): Promise<RunDiff> {
  await changedRun(ctx, runId);
  const change = await ctx.db.runChange.findUniqueOrThrow({ where: { runId }, omit: { runId: true, outline: true } });
  return { ...change, files: parseFiles(change.files) };
}

/** The comments that were sent on this run, or on another of the same work. Oldest first. */
export async function listReviews(ctx: Context, runId: string): Promise<Page<ReviewView>> {
  const run = await changedRun(ctx, runId);
  // They are part of a thread's talk, which an agent's owner cannot read just because the run was on their device.
  const thread = threadsOpenTo(ctx.actor.userId);
  const reviews = await ctx.db.review.findMany({
    where: { change: { run: { AND: [sameWork(run), runsOpenTo(ctx.actor)], OR: [{ threadId: null }, { thread }] } } },
    select: { id: true, user, createdAt: true, comments: true },
    orderBy: { createdAt: "asc" },
  });
  return wholeList(reviews.map((row) => ({ ...row, comments: z.array(LineComment).parse(JSON.parse(row.comments)) })));
}

/** Asks the device how the folder stands now. */
export async function getState(ctx: Context, runId: string): Promise<ChangeState> {
  const run = await changedRun(ctx, runId, runsOpenTo(ctx.actor));
  const latest = await latestOf(ctx, run);
  return onDevice(ctx, run.device, (call) => call("changeState", { runId: latest }));
}
