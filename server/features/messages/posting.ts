import { randomUUID } from "node:crypto";
import type { Context } from "../../platform/context";
import { createOnce } from "../../platform/create-once";
import { found } from "../../platform/errors";
import { mayUse } from "../agents/access";
import { agentMeant, agentsIn, type ListedAgent, refusalToUse } from "../agents/directory";
import { announceRun } from "../runs/announce";
import { queueRun } from "../runs/queueing";
import { threadsVisibleTo } from "../threads/access";
import { appendMessage } from "../threads/timeline";
import { membershipIn, WRITER_ROLES } from "../workspaces/access";
import { mentionedNames } from "./mentions";
import type { NewMessage } from "./schema";

interface Posted {
  id: string;
  runIds: string[];
}

async function mentionedAgents({ db, actor }: Context, workspaceId: string, text: string): Promise<ListedAgent[]> {
  const names = mentionedNames(text);
  if (names.length === 0) return [];
  const agents = await agentsIn(db, workspaceId);
  return [...new Set(names.flatMap((name) => agentMeant(agents, name, actor) ?? []))];
}

async function findPosted({ db, actor }: Context, message: NewMessage): Promise<Posted | null> {
  const existing = await db.message.findFirst({
    where: { ...message, userId: actor.userId },
    select: { triggered: { select: { id: true }, orderBy: { createdAt: "asc" } } },
  });
  return existing && { id: message.id, runIds: existing.triggered.map((run) => run.id) };
}

export async function postMessage(ctx: Context, message: NewMessage): Promise<Posted> {
  const { db, bus, actor } = ctx;
  const { id, threadId, text } = message;
  const thread = await db.thread.findFirst({
    where: { id: threadId, ...threadsVisibleTo(actor) },
    select: { workspaceId: true, project: true },
  });
  const { workspaceId, project } = found(thread, "thread");
  await membershipIn(ctx, { id: workspaceId }, WRITER_ROLES);
  const agents = await mentionedAgents(ctx, workspaceId, text);

  async function post(): Promise<Posted> {
    const runs = await db.$transaction(async (tx) => {
      await appendMessage(tx, { ...message, kind: "chat", userId: actor.userId });
      const queued = [];
      for (const agent of agents) {
        const request = { id: randomUUID(), workspaceId, requesterId: actor.userId, prompt: text, agent, project };
        if (mayUse(agent, actor.userId)) queued.push(await queueRun(tx, { ...request, threadId, triggerId: id }));
        else await appendMessage(tx, { threadId, kind: "status", text: refusalToUse(agent) });
      }
      return queued;
    });
    for (const run of runs) announceRun(bus, run);
    bus.announce({ workspaceId }, { topic: "messages", threadId });
    return { id, runIds: runs.map((run) => run.id) };
  }

  return createOnce(post, () => findPosted(ctx, message));
}
