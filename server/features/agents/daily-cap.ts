import type { Failure } from "@muster/connector/protocol";
import type { Agent, Tx } from "../../platform/database";

type Capped = Pick<Agent, "id" | "name" | "dailyRunCap" | "dailyTokenCap">;

/** Why someone other than its owner may not start the agent again today. Holds its row, so that claims take turns. */
export async function overDailyCap(
  tx: Tx,
  agent: Capped,
  ownerId: string,
  runId: string,
): Promise<Failure | undefined> {
  const { id: agentId, name, dailyRunCap, dailyTokenCap } = agent;
  await tx.$executeRaw`SELECT 1 FROM "Agent" WHERE id = ${agentId}::uuid FOR NO KEY UPDATE`;
  const midnight = new Date().setUTCHours(0, 0, 0, 0);
  const { _count: runs, _sum: used } = await tx.run.aggregate({
    where: {
      ...{ agentId, id: { not: runId }, requesterId: { not: ownerId }, startedAt: { gte: new Date(midnight) } },
      // Implied, since no run waits longer than a day, and what lets the index do the work.
      createdAt: { gte: new Date(midnight - 2 * 86_400_000) },
    },
    _count: true,
    _sum: { inputTokens: true, outputTokens: true },
  });
  const tokens = (used.inputTokens ?? 0) + (used.outputTokens ?? 0);
  const reached = runs >= (dailyRunCap ?? Infinity) ? "runs" : tokens >= (dailyTokenCap ?? Infinity) && "tokens";
  if (!reached) return undefined;
  return {
    reason: "quota",
    message: `${name} has reached its daily cap on ${reached}.`,
    remedy: "Ask its owner to raise it, or try again after midnight UTC.",
  };
}
