import type { Failure } from "@muster/connector/protocol";
import type { Agent, Tx } from "../../platform/database";

type Capped = Pick<Agent, "id" | "name" | "dailyRunCap" | "dailyTokenCap">;

/**
 * Why a run for someone other than the agent's owner may not start, by the use on the day it was asked for. Holds the
 * agent's row, so that claims take turns.
 */
export async function overDailyCap(
  tx: Tx,
  agent: Capped,
  ownerId: string,
  runId: string,
): Promise<Failure | undefined> {
  const { id: agentId, name, dailyRunCap, dailyTokenCap } = agent;
  await tx.$executeRaw`SELECT 1 FROM "Agent" WHERE id = ${agentId}::uuid FOR NO KEY UPDATE`;
  // Ended runs are read from the daily sums, which deleting a thread leaves as they are.
  const [used] = await tx.$queryRaw<{ runs: number; tokens: number }[]>`
    WITH asked AS (SELECT ("createdAt" AT TIME ZONE 'UTC')::date AS day FROM "Run" WHERE id = ${runId}::uuid)
    SELECT coalesce(sum(runs), 0)::int AS runs, coalesce(sum(tokens), 0)::float8 AS tokens FROM (
      SELECT day, "requesterId", runs, "inputTokens" + "outputTokens" AS tokens FROM "UsageDay"
      WHERE "workspaceId" = (SELECT "workspaceId" FROM "Agent" WHERE id = ${agentId}::uuid)
        AND day = (TABLE asked) AND "agentId" = ${agentId}::uuid
      UNION ALL
      SELECT ("createdAt" AT TIME ZONE 'UTC')::date, "requesterId", 1, coalesce("inputTokens", 0) + coalesce("outputTokens", 0)
      FROM "Run" WHERE status IN ('running', 'waiting', 'lost') AND "agentId" = ${agentId}::uuid AND id <> ${runId}::uuid
    ) uses WHERE day = (TABLE asked) AND "requesterId" <> ${ownerId}::uuid`;
  const { runs = 0, tokens = 0 } = used ?? {};
  const reached = runs >= (dailyRunCap ?? Infinity) ? "runs" : tokens >= (dailyTokenCap ?? Infinity) && "tokens";
  if (!reached) return undefined;
  return {
    reason: "quota",
    message: `${name} has reached its daily cap on ${reached}.`,
    remedy: "Ask its owner to raise it, or try again after midnight UTC.",
  };
}
