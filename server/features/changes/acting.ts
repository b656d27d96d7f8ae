import { type Caller, type CallOutput, type SERVER_CALLS, storable } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import type { AuditAction } from "../audit/actions";
import { devicesOwnedBy } from "../devices/access";
import { auditedOnDevice } from "../devices/calling";
import { announceChanges } from "../runs/announce";
import { type ChangedRun, changedRun, latestOf, sameWork } from "./access";
import { parseFiles } from "./recording";
import type { Commit, PullRequest, Push } from "./schema";

type Calls = typeof SERVER_CALLS;
type Done = Pick<Prisma.ChangeActionCreateManyInput, "kind" | "commit" | "url"> & { branch?: string };

function ownRun(ctx: Context, runId: string): Promise<ChangedRun> {
  return changedRun(ctx, runId, { device: devicesOwnedBy(ctx.actor) });
}

function audited<Result>(
  ctx: Context,
  { workspaceId, device }: ChangedRun,
  action: AuditAction,
  request: (call: Caller<Calls>) => Promise<Result>,
): Promise<Result> {
  return auditedOnDevice(ctx, device, { workspaceId, action, target: device.name }, request);
}

async function record(ctx: Context, run: ChangedRun, runIds: string[], { branch, ...done }: Done): Promise<void> {
  const action = { ...done, branch: branch && storable(branch), userId: ctx.actor.userId };
  await ctx.db.changeAction.createMany({ data: runIds.map((runId) => ({ ...action, runId })) });
  announceChanges(ctx.bus, run);
}

async function idsOf({ db }: Context, where: Prisma.RunChangeWhereInput): Promise<string[]> {
  return (await db.runChange.findMany({ where, select: { runId: true } })).map(({ runId }) => runId);
}

/** Those of the runs that touched one of these files. The work of the others was undone, or committed by hand. */
async function runsTouching(ctx: Context, runIds: string[], paths: Set<string>): Promise<string[]> {
  const touching = [];
  for (const runId of runIds) {
    const change = await ctx.db.runChange.findUnique({ where: { runId }, select: { files: true } });
    if (change && parseFiles(change.files).some(({ path }) => paths.has(path))) touching.push(runId);
  }
  return touching;
}

export async function commitChanges(ctx: Context, input: Commit): Promise<CallOutput<Calls, "commitChanges">> {
  const run = await ownRun(ctx, input.runId);
  const runId = await latestOf(ctx, run);
  const open = await idsOf(ctx, { run: sameWork(run), actions: { none: { kind: { in: ["commit", "revert"] } } } });
  const [{ uncommitted }, made] = await audited(ctx, run, "change.commit_requested", async (call) => {
    return [await call("changeState", { runId }), await call("commitChanges", { ...input, runId })] as const;
  });
  const committed = await runsTouching(ctx, open, new Set(uncommitted.files.map(({ path }) => path)));
  await record(ctx, run, committed.length > 0 ? committed : [runId], { kind: "commit", ...made });
  return made;
}

/** A push takes along the commits of all the work's runs. */
async function recordPush(ctx: Context, run: ChangedRun, done: Done): Promise<void> {
  const actions = { some: { kind: "commit" as const }, none: { kind: done.kind } };
  const pushed = await idsOf(ctx, { run: sameWork(run), actions });
  await record(ctx, run, [...new Set([run.id, ...pushed])], done);
}

export async function pushChanges(ctx: Context, input: Push): Promise<CallOutput<Calls, "pushChanges">> {
  const run = await ownRun(ctx, input.runId);
  const runId = await latestOf(ctx, run);
  const pushed = await audited(ctx, run, "change.push_requested", (call) => call("pushChanges", { ...input, runId }));
  await recordPush(ctx, run, { kind: "push", commit: input.head, branch: pushed.branch });
  return pushed;
}

export async function openPullRequest(ctx: Context, input: PullRequest): Promise<CallOutput<Calls, "openPullRequest">> {
  const run = await ownRun(ctx, input.runId);
  const runId = await latestOf(ctx, run);
  const { url, opened } = await audited(ctx, run, "change.pull_request_requested", (call) =>
    call("openPullRequest", { ...input, runId }),
  );
  await recordPush(ctx, run, { kind: opened ? "pull_request" : "compare", commit: input.head, url });
  return { url, opened };
}

export async function revertRun(ctx: Context, runId: string): Promise<CallOutput<Calls, "revertRun">> {
  const run = await ownRun(ctx, runId);
  const reverted = await audited(ctx, run, "change.revert_requested", (call) => call("revertRun", { runId }));
  await record(ctx, run, [runId], { kind: "revert" });
  return reverted;
}
