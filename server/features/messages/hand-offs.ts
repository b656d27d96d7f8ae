import { randomUUID } from "node:crypto";
import type { Tx } from "../../platform/database";
import { mayUse } from "../agents/access";
import { agentsIn } from "../agents/directory";
import type { AnnouncedRun } from "../runs/announce";
import { queueRun } from "../runs/queueing";
import { type WritableThread, writingFields } from "../threads/access";
import { type Appended, appendNote } from "../threads/timeline";
import { address } from "./addressing";
import { mentionedNames } from "./mentions";

/** Why a chain may take no further turn. */
async function spentBudget(
  tx: Tx,
  chainId: string,
  { chainTurns, chainTokens }: WritableThread,
): Promise<string | undefined> {
  const { _count: turns, _sum: used } = await tx.run.aggregate({
    where: { chainId },
    _count: true,
    _sum: { inputTokens: true, outputTokens: true },
  });
  if (turns >= chainTurns) return `${chainTurns} ${chainTurns === 1 ? "turn" : "turns"}`;
  const tokens = (used.inputTokens ?? 0) + (used.outputTokens ?? 0);
  return chainTokens !== null && tokens >= chainTokens ? `${chainTokens.toLocaleString("en")} tokens` : undefined;
}

/**
 * Queues the agents that a run's message mentions, for the person who began the chain. The caller has just appended
 * the message, and so holds the thread's row: chains that fork cannot overspend together.
 */
export async function handOff(tx: Tx, runId: string, message: Appended): Promise<AnnouncedRun[]> {
  if (mentionedNames(message.text).length === 0) return [];
  const { thread, agent, device, requester, chainId, cancelRequested, ...run } = await tx.run.findUniqueOrThrow({
    where: { id: runId },
    select: {
      chainId: true,
      passedOnBy: true,
      device: { select: { ownerId: true } },
      cancelRequested: true,
      createdAt: true,
      workspace: { select: { restoredAt: true } },
      thread: { select: writingFields },
      agent: { select: { id: true, name: true, mayMention: true } },
      requester: { select: { id: true, name: true, handle: true } },
    },
  });
  if (!thread || !chainId || thread.archivedAt) return [];
  const { id: threadId, workspaceId, project } = thread;
  const all = await agentsIn(tx, workspaceId);
  const person = { ...requester, userId: requester.id };
  const { agents, refusals } = address(all, thread, person, { text: message.text, speaker: agent.id });
  const predatesRestore = Number(run.workspace.restoredAt) > Number(run.createdAt);
  const passedOnBy = [...new Set([...run.passedOnBy, device.ownerId])].filter((id) => id !== requester.id);
  const queued: AnnouncedRun[] = [];
  for (const next of agents) {
    const budget = await spentBudget(tx, chainId, thread);
    // Asking a colleague's agent must not lend that colleague one's own.
    const outsiderId = passedOnBy.find((id) => !mayUse(next, id));
    const outsider = outsiderId && (await tx.user.findUnique({ where: { id: outsiderId }, select: { name: true } }));
    const why =
      (!agent.mayMention && `${agent.name} may not mention other agents`) ||
      (outsider && `it is not shared with ${outsider.name}, whose agent passed this on`) ||
      (cancelRequested && "the chain was stopped") ||
      (predatesRestore && "the server was restored from a backup, and may have asked it before") ||
      (budget && `the chain has used its budget of ${budget}`);
    const request = {
      id: randomUUID(),
      workspaceId,
      threadId,
      project,
      chainId,
      parentId: runId,
      passedOnBy,
      triggerId: message.id,
      summary: message.text.split("\n").findLast((line) => line.includes(`@${next.name}`)),
    };
    if (why) refusals.push(`@${next.name} was not asked: ${why}. Mention it yourself to go on.`);
    else queued.push(await queueRun(tx, { ...request, agent: next, requesterId: requester.id, prompt: message.text }));
  }
  for (const refusal of refusals) await appendNote(tx, threadId, refusal);
  return queued;
}
