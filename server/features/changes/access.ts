import type { Context } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { found } from "../../platform/errors";
import { sharingFields } from "../agents/access";
import { presenceFields } from "../devices/presence";
import { runsVisibleTo } from "../runs/access";
import { announcedFields } from "../runs/announce";

const changedRunFields = {
  ...announcedFields,
  agentId: true,
  projectId: true,
  parentId: true,
  createdAt: true,
  agent: { select: { activeName: true, ...sharingFields } },
  device: { select: { id: true, name: true, ownerId: true, unpairedAt: true, ...presenceFields } },
  reply: { select: { id: true } },
  change: { omit: { runId: true, files: true } },
} satisfies Prisma.RunSelect;

type Row = Prisma.RunGetPayload<{ select: typeof changedRunFields }>;
export type ChangedRun = Row & { change: NonNullable<Row["change"]> };

/** A run that changed files, if the caller may see it and it matches `where`. */
export async function changedRun(
  { db, actor }: Context,
  runId: string,
  where: Prisma.RunWhereInput = {},
): Promise<ChangedRun> {
  const run = await db.run.findFirst({
    where: { id: runId, AND: [runsVisibleTo(actor), where] },
    select: changedRunFields,
  });
  return found(run?.change && { ...run, change: run.change }, "change");
}

/** The runs whose changes add up with this one's: those of its thread in the same folder. */
export function sameWork(run: ChangedRun): Prisma.RunWhereInput {
  const { id, threadId, deviceId, projectId, agentId, change } = run;
  if (!threadId) return { id };
  // Without a project, each agent works in a folder of its own.
  return { threadId, deviceId, projectId, ...(!projectId && { agentId }), change: { worktree: change.worktree } };
}

/** The run by which the device knows that work. */
export async function latestOf({ db }: Context, run: ChangedRun): Promise<string> {
  const latest = await db.run.findFirst({ where: sameWork(run), orderBy: { createdAt: "desc" }, select: { id: true } });
  return latest?.id ?? run.id;
}
