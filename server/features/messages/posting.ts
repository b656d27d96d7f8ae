import { randomUUID } from "node:crypto";
import type { AgentActor, Context, Services } from "../../platform/context";
import { createOnce } from "../../platform/create-once";
import type { Prisma, Tx } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { agentsIn, type ListedAgent } from "../agents/directory";
import { attachFiles } from "../files/service";
import { runsControlledBy } from "../runs/access";
import { type AnnouncedRun, announceRun } from "../runs/announce";
import { queueRun } from "../runs/queueing";
import { stopRuns } from "../runs/stopping";
import { refuseIfArchived, threadToPostIn, type WritableThread, writingFields } from "../threads/access";
import { audienceOf } from "../threads/audience";
import { appendMessage, appendNote, markReadThrough } from "../threads/timeline";
import { address } from "./addressing";
import { handOff } from "./hand-offs";
import type { AgentMessage, NewMessage } from "./schema";

interface Posted {
  id: string;
  runIds: string[];
}

/** Commits a message with the runs that `write` queues for it, once however often it is sent. */
function postOnce(
  { db, bus }: Services,
  thread: WritableThread,
  same: Prisma.MessageWhereInput & { id: string; text: string },
  write: (tx: Tx) => Promise<AnnouncedRun[]>,
): Promise<Posted> {
  const { id, text, ...author } = same;
  return createOnce(
    async () => {
      const runs = await db.$transaction(write);
      for (const run of runs) announceRun(bus, run);
      bus.announce(audienceOf(thread), { topic: "messages", threadId: thread.id });
      return { id, runIds: runs.map((run) => run.id) };
    },
    async () => {
      const existing = await db.message.findFirst({
        where: {
          ...author,
          id,
          threadId: thread.id,
          OR: [{ text }, { editedAt: { not: null } }, { deletedAt: { not: null } }],
        },
        select: { triggered: { select: { id: true }, orderBy: { createdAt: "asc" } } },
      });
      return existing && { id, runIds: existing.triggered.map((run) => run.id) };
    },
  );
}

/** With `onlyTo`, an agent that the caller may use, no other is asked whatever the text mentions. */
export async function postMessage(
  ctx: Context,
  { id, threadId, text, fileIds, replyToId, interrupt }: NewMessage,
  onlyTo?: ListedAgent,
): Promise<Posted> {
  const { db, actor } = ctx;
  const { userId } = actor;
  const thread = await threadToPostIn(ctx, threadId);
  const { workspaceId, project } = thread;
  const replyTo = replyToId
    ? found(await db.message.findFirst({ where: { id: replyToId, threadId } }), "message to reply to")
    : undefined;
  const couldAddress = text.includes("@") || replyTo !== undefined || thread.agents.length > 0;
  const { agents, refusals } = onlyTo
    ? { agents: [onlyTo], refusals: [] }
    : address(couldAddress ? await agentsIn(db, workspaceId) : [], thread, actor, {
        text,
        repliedTo: replyTo?.agentId,
      });
  const busy = {
    threadId,
    endedAt: null,
    agentId: { in: agents.map((agent) => agent.id) },
    AND: runsControlledBy(actor),
  };
  let interrupted: string[] = [];

  const posted = await postOnce(ctx, thread, { id, text, userId }, async (tx) => {
    const { seq } = await appendMessage(tx, { id, threadId, text, replyToId, userId, kind: "chat" });
    await attachFiles(tx, { id, threadId }, userId, fileIds);
    await markReadThrough(tx, threadId, userId, seq);
    // Only here, so that a repeat of the message stops nothing that came later.
    if (interrupt) interrupted = (await tx.run.findMany({ where: busy, select: { id: true } })).map((run) => run.id);
    const request = { workspaceId, threadId, project, requesterId: userId, prompt: text, triggerId: id, chainId: id };
    const queued = [];
    for (const agent of agents) queued.push(await queueRun(tx, { ...request, id: randomUUID(), agent }));
    for (const refusal of refusals) await appendNote(tx, threadId, refusal);
    return queued;
  });
  if (interrupted.length > 0) await stopRuns(ctx, { id: { in: interrupted } });
  return posted;
}

/** An agent posts in its run's own thread only, so nothing that it has read there can leave it. */
export async function postAsAgent(ctx: Context<AgentActor>, { id, text, fileIds }: AgentMessage): Promise<Posted> {
  const { agentId, runId, may } = ctx.actor;
  if (text !== "" && !may.mayPost)
    throw new AppError("FORBIDDEN", "This agent's owner does not let it post. Say it in your reply.");
  const thread = found(
    await ctx.db.thread.findFirst({ where: { runs: { some: { id: runId } } }, select: writingFields }),
    "thread",
  );
  refuseIfArchived(thread);
  return postOnce(ctx, thread, { id, text, agentId }, async (tx) => {
    const message = await appendMessage(tx, { id, threadId: thread.id, text, agentId, kind: "chat" });
    await attachFiles(tx, { id, threadId: thread.id }, agentId, fileIds);
    return handOff(tx, runId, message);
  });
}
