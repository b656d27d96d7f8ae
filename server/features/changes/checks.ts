import { type CheckResult, Failure, type RunStatus } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import { createOnce } from "../../platform/create-once";
import { AppError } from "../../platform/errors";
import { usableAgent } from "../agents/directory";
import { runsOpenTo, runsVisibleTo } from "../runs/access";
import { announcedFields, announceRun } from "../runs/announce";
import { membershipIn, WRITER_ROLES } from "../workspaces/access";
import { type ChangedRun, changedRun } from "./access";
import type { CheckRequest } from "./schema";

const LISTED_CHECKS = 20;
const PROMPT = "Run the project’s checks";

export interface CheckView {
  runId: string;
  status: RunStatus;
  failure: Failure | null;
  requester: { id: string; name: string };
  createdAt: Date;
  endedAt: Date | null;
  /** Null until the command has ended, and for a check that never began. The run's log has its output. */
  result: Omit<CheckResult, "output"> | null;
}

/** The latest checks that were started for this run, or that ran on the tree that it left. */
export async function checksOf(
  { db, actor }: Context,
  { id, threadId, deviceId, change }: Pick<ChangedRun, "id" | "threadId" | "deviceId"> & { change: { after: string } },
): Promise<CheckView[]> {
  const onItsTree = threadId ? [{ threadId, check: { tree: change.after } }] : [];
  const checks = await db.run.findMany({
    where: { kind: "check", deviceId, OR: [{ parentId: id }, ...onItsTree], AND: runsVisibleTo(actor) },
    select: {
      id: true,
      status: true,
      failure: true,
      createdAt: true,
      endedAt: true,
      requester: { select: { id: true, name: true } },
      check: { select: { command: true, tree: true, exitCode: true } },
    },
    orderBy: { createdAt: "desc" },
    take: LISTED_CHECKS,
  });
  return checks.map(({ id: runId, check: result, failure, ...check }) => ({
    runId,
    ...check,
    result,
    failure: Failure.nullable().parse(failure),
  }));
}

/** Queues the project's check in the run's folder. The device decides whether it may run, as it does for the shell. */
export async function requestCheck(ctx: Context, { id, runId: parentId }: CheckRequest): Promise<{ id: string }> {
  const { db, bus, actor } = ctx;
  const { workspaceId, threadId, agentId, deviceId, projectId, agent, change } = await changedRun(
    ctx,
    parentId,
    runsOpenTo(actor),
  );
  await membershipIn(ctx, { id: workspaceId }, WRITER_ROLES);
  if (agent.activeName === null) {
    throw new AppError("PRECONDITION_FAILED", "This run's agent is not in the workspace. Run the check on its device.");
  }
  await usableAgent(ctx, workspaceId, agentId);
  const same = { id, parentId, kind: "check" as const, requesterId: actor.userId };
  const place = { workspaceId, threadId, agentId, deviceId, projectId, worktree: change.worktree };
  const check = await createOnce(
    () => db.run.create({ data: { ...same, ...place, prompt: PROMPT, summary: PROMPT }, select: announcedFields }),
    () => db.run.findFirst({ where: same, select: announcedFields }),
  );
  announceRun(bus, check);
  return { id };
}
