import { JobOpening, type RunKind } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { found } from "../../platform/errors";
import { runsVisibleTo } from "./access";

const MAX_RUNS = 20_000;
const CHILDLESS: RunKind[] = ["think", "step"];

const nodeFields = {
  id: true,
  parentId: true,
  kind: true,
  status: true,
  summary: true,
  inputTokens: true,
  outputTokens: true,
  costUsd: true,
  createdAt: true,
  startedAt: true,
  endedAt: true,
} as const satisfies Prisma.RunSelect;

export type RunNode = Prisma.RunGetPayload<{ select: typeof nodeFields }>;

const Resumed = JobOpening.pick({ resumes: true });

/**
 * The runs that a run started, and theirs: level by level, each oldest first. `truncated` past 20,000 of them. What a
 * workflow's earlier attempts started counts as its own.
 */
export async function readTree(
  { db, actor }: Context,
  runId: string,
): Promise<{ items: RunNode[]; truncated: boolean }> {
  const visible = runsVisibleTo(actor);
  const root = found(await db.run.findFirst({ where: { id: runId, ...visible }, select: { options: true } }), "run");
  const roots = [runId, ...(Resumed.safeParse(root.options).data?.resumes ?? [])];
  let items: RunNode[] = [];
  for (let parents = roots; parents.length > 0 && items.length <= MAX_RUNS;) {
    const level = await db.run.findMany({
      // Devices name the parents, and so could close a ring. One that can be reached passes through a root.
      where: { parentId: { in: parents }, id: { notIn: roots }, ...visible },
      select: nodeFields,
      orderBy: [{ createdAt: "asc" }, { id: "asc" }],
      take: MAX_RUNS + 1 - items.length,
    });
    items = items.concat(parents === roots ? level.map((run) => ({ ...run, parentId: runId })) : level);
    parents = level.flatMap(({ id, kind }) => (CHILDLESS.includes(kind) ? [] : id));
  }
  return { items: items.slice(0, MAX_RUNS), truncated: items.length > MAX_RUNS };
}
