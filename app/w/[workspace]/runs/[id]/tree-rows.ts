import type { RunStatus } from "@muster/connector/protocol";
import type { Outputs } from "../../../../_lib/api";

export type RunNode = Outputs["runs"]["tree"]["items"][number];

export interface Spent {
  tokens: number;
  costUsd: number;
}

/** What it has spent includes its children's. */
export interface TreeRow extends Spent {
  run: RunNode;
  depth: number;
  hasChildren: boolean;
}

export interface View {
  folded: ReadonlySet<string>;
  /** Shows only runs with this status, and those that lead to them. */
  status?: RunStatus;
}

/** The tree below `rootId` in reading order, and what all of it has spent. */
export function treeRows(rootId: string, runs: readonly RunNode[], view: View): Spent & { rows: TreeRow[] } {
  const childrenOf = Map.groupBy(runs, ({ parentId }) => parentId);

  function below(id: string, depth: number): Spent & { rows: TreeRow[] } {
    const all = { tokens: 0, costUsd: 0, rows: [] as TreeRow[] };
    for (const run of childrenOf.get(id) ?? []) {
      const inner = below(run.id, depth + 1);
      const tokens = inner.tokens + (run.inputTokens ?? 0) + (run.outputTokens ?? 0);
      const costUsd = inner.costUsd + (run.costUsd ?? 0);
      all.tokens += tokens;
      all.costUsd += costUsd;
      const hasChildren = inner.rows.length > 0;
      if (view.status && run.status !== view.status && !hasChildren) continue;
      all.rows.push({ run, depth, hasChildren, tokens, costUsd }, ...(view.folded.has(run.id) ? [] : inner.rows));
    }
    return all;
  }
  return below(rootId, 0);
}

export interface Span {
  from: number;
  to: number;
}

export function spanOf(
  { createdAt, startedAt, endedAt }: Pick<RunNode, "createdAt" | "startedAt" | "endedAt">,
  now: number,
): Span {
  const from = Date.parse(startedAt ?? createdAt);
  return { from, to: Math.max(from, endedAt ? Date.parse(endedAt) : now) };
}
