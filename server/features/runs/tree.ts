import type { RunKind } from "@muster/connector/protocol";
import type { Context } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { found } from "../../platform/errors";
import { runsVisibleTo } from "./access";

const MAX_RUNS = 20_000;
const CHILDLESS: RunKind[] = ["think", "step"];

const nodeFields = {
  ...{ id: true, parentId: true, kind: true, status: true, summary: true },
  ...{ inputTokens: true, outputTokens: true, costUsd: true },
  ...{ createdAt: true, startedAt: true, endedAt: true },
} as const satisfies Prisma.RunSelect;

export type RunNode = Prisma.RunGetPayload<{ select: typeof nodeFields }>;

/** The runs that a run started, and theirs: level by level, each oldest first. `truncated` past 20,000 of them. */
export async function readTree(
  { db, actor }: Context,
  runId: string,
): Promise<{ items: RunNode[]; truncated: boolean }> {
  const visible = runsVisibleTo(actor);
  found(await db.run.findFirst({ where: { id: runId, ...visible }, select: { id: true } }), "run");
  let items: RunNode[] = [];
  for (let parents = [runId]; parents.length > 0 && items.length <= MAX_RUNS;) {
    const level = await db.run.findMany({
      // Devices name the parents, and so could close a ring. One that can be reached passes through the root.
      where: { parentId: { in: parents }, id: { not: runId }, ...visible },
      select: nodeFields,
      orderBy: [{ createdAt: "asc" }, { id: "asc" }],
      take: MAX_RUNS + 1 - items.length,
    });
    items = items.concat(level);
    parents = level.flatMap(({ id, kind }) => (CHILDLESS.includes(kind) ? [] : id));
  }
  return { items: items.slice(0, MAX_RUNS), truncated: items.length > MAX_RUNS };
}
