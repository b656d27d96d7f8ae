import { type Db, PREPARED, type Run, type RunChange } from "../../platform/database";

export type ShownFields = Pick<
  Run,
  | "id"
  | "kind"
  | "status"
  | "summary"
  | "queueReason"
  | "cancelRequested"
  | "lastSeq"
  | "inputTokens"
  | "outputTokens"
  | "costUsd"
  | "createdAt"
  | "startedAt"
  | "endedAt"
  | "triggerId"
  | "parentId"
> & {
  project: { id: string; name: string } | null;
  change: Pick<RunChange, "fileCount" | "additions" | "deletions"> | null;
};

export interface RunRow extends ShownFields, Pick<Run, "failure" | "agentId" | "requesterId"> {
  requesterName: string;
  answeredAskIds: string[] | null;
}

/** Whoever may see them. Written out, since Prisma takes several times as long over a page of these. */
export function runRows(db: Db, ids: string[]): Promise<RunRow[]> {
  return db.$queryRaw`
    SELECT id, kind, status, summary, "queueReason", "cancelRequested", "lastSeq", "inputTokens", "outputTokens",
      "costUsd", "createdAt", "startedAt", "endedAt", "triggerId", "parentId", failure, "agentId", "requesterId",
      (SELECT name FROM "User" WHERE id = run."requesterId") AS "requesterName",
      (SELECT json_build_object('id', id, 'name', name) FROM "Project" WHERE id = run."projectId") AS project,
      (SELECT json_build_object('fileCount', "fileCount", 'additions', additions, 'deletions', deletions)
        FROM "RunChange" WHERE "runId" = run.id) AS change,
      (SELECT json_agg(id) FROM "Ask"
        WHERE "runId" = run.id AND "settledAt" IS NULL AND answer IS NOT NULL) AS "answeredAskIds"
    FROM "Run" run WHERE id = ANY(${ids}::uuid[]) ${PREPARED}`;
}
