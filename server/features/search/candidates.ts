import { type Db, Prisma } from "../../platform/database";

const FIRST_WINDOW = 2000;
const GROWTH = 8;
const MAX_BATCH = 2000;

export interface Candidate {
  id: number;
  threadId: string | null;
  messageId: string | null;
  runId: string | null;
}

interface Scan {
  workspaceId: string;
  tsquery: string;
  before: number | null | undefined;
  batch: number;
  /** Threads to pass over. The caller may add to it between batches. */
  skipped: Set<string>;
}

/**
 * The matches, newest first, whoever may read them. A text index knows no order, so it is asked about ever longer
 * stretches of history: a common word fills a page from the first, and a rare one costs little in any.
 */
export async function* candidates(db: Db, scan: Scan): AsyncGenerator<Candidate[]> {
  const newest = await db.searchEntry.findFirst({ select: { id: true }, orderBy: { id: "desc" } });
  let top = Math.min(newest?.id ?? 0, (scan.before ?? Infinity) - 1);
  let window = FIRST_WINDOW;
  let { batch } = scan;
  while (top > 0) {
    const bottom = Math.max(top - window, 0);
    const matches = Prisma.sql`terms @@ ${scan.tsquery}::tsquery`;
    // The planner takes a common phrase for rare, and would fetch it from all of history. IS TRUE hides the text index.
    const condition = window === FIRST_WINDOW ? Prisma.sql`(${matches}) IS TRUE` : matches;
    // Were it to see the limit, the planner would walk down the ids in the hope of an early match.
    const rows = await db.$queryRaw<Candidate[]>`
      WITH matches AS MATERIALIZED (
        SELECT id, "threadId", "messageId", "runId" FROM "SearchEntry"
        WHERE id > ${bottom} AND id <= ${top} AND ${condition}
          AND "workspaceId" = ${scan.workspaceId}::uuid
          AND ("threadId" IS NULL OR "threadId" <> ALL(${[...scan.skipped]}::uuid[]))
      ) SELECT * FROM matches ORDER BY id DESC LIMIT ${batch}`;
    if (rows.length > 0) yield rows;
    const lastOfFull = rows[batch - 1];
    if (lastOfFull) [top, batch] = [lastOfFull.id - 1, Math.min(batch * GROWTH, MAX_BATCH)];
    else [top, window] = [bottom, window * GROWTH];
  }
}
