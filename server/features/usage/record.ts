import { MODELLESS_KINDS } from "@muster/connector/protocol";
import type { Tx } from "../../platform/database";

/** Adds a run that has just ended to the sums of the day on which it was asked for. One that never started adds nothing. */
export async function recordUsage(tx: Tx, runId: string): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "UsageDay" AS sums (
      "workspaceId", day, "agentId", "requesterId", runs, "tokenRuns", "costRuns", "inputTokens", "outputTokens", "costUsd"
    )
    SELECT "workspaceId", ("createdAt" AT TIME ZONE 'UTC')::date, "agentId", "requesterId",
      1, num_nonnulls(coalesce("inputTokens", "outputTokens", implied)), num_nonnulls(coalesce("costUsd", implied)),
      coalesce("inputTokens", 0), coalesce("outputTokens", 0), coalesce("costUsd", 0)
    FROM "Run", LATERAL (SELECT CASE WHEN kind::text = ANY(${MODELLESS_KINDS}::text[]) THEN 0 END AS implied) unreported
    WHERE id = ${runId}::uuid AND "startedAt" IS NOT NULL
    ON CONFLICT ("workspaceId", day, "agentId", "requesterId") DO UPDATE SET
      runs = sums.runs + 1,
      "tokenRuns" = sums."tokenRuns" + excluded."tokenRuns",
      "costRuns" = sums."costRuns" + excluded."costRuns",
      "inputTokens" = sums."inputTokens" + excluded."inputTokens",
      "outputTokens" = sums."outputTokens" + excluded."outputTokens",
      "costUsd" = sums."costUsd" + excluded."costUsd"`;
}
