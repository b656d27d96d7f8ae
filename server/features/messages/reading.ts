import { clip, type HistoryPage, type SharedFile } from "@muster/connector/protocol";
import type { AgentActor, Context, Person } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { type Page, toPage } from "../../platform/page";
import { fileFields, sharedFile } from "../files/view";
import { runFields, runView, type RunView } from "../runs/view";
import { threadsVisibleTo } from "../threads/access";
import type { MessageQuery } from "./schema";

const EXCERPT_CHARS = 140;

const messageFields = {
  id: true,
  seq: true,
  kind: true,
  text: true,
  createdAt: true,
  editedAt: true,
  deletedAt: true,
  runId: true,
  attachments: { select: fileFields, orderBy: { createdAt: "asc" } },
  replyTo: { select: { seq: true, text: true, user: { select: { name: true } }, agent: { select: { name: true } } } },
  user: { select: { id: true, name: true, handle: true } },
  agent: { select: { id: true, name: true, type: true } },
} satisfies Prisma.MessageSelect;

type MessageRow = Prisma.MessageGetPayload<{ select: typeof messageFields }>;

export interface MessageView extends Omit<MessageRow, "runId" | "attachments" | "replyTo"> {
  files: SharedFile[];
  replyTo: { seq: number; author: string; excerpt: string } | null;
  /** The run that ended with this message. */
  run: RunView | null;
}

async function readPage(
  { db, actor }: Context<Person | AgentActor>,
  { threadId, cursor, afterSeq, limit }: MessageQuery,
): Promise<Page<MessageRow, number>> {
  const thread = await db.thread.findFirst({
    where: { id: threadId, AND: threadsVisibleTo(actor) },
    select: { id: true },
  });
  // Nested in the thread's query, this would join every message before it applied the limit.
  const messages = await db.message.findMany({
    where: { threadId: found(thread, "thread").id, seq: { gt: afterSeq, lt: cursor ?? undefined } },
    select: messageFields,
    orderBy: { seq: "desc" },
    take: limit + 1,
  });
  const { items, nextCursor } = toPage(messages, limit, (message) => message.seq);
  return { items: items.reverse(), nextCursor };
}

/** Oldest first. `nextCursor` leads to the older ones. */
export async function listMessages(ctx: Context, query: MessageQuery): Promise<Page<MessageView, number>> {
  const { items, nextCursor } = await readPage(ctx, query);
  const runIds = items.flatMap((message) => message.runId ?? []);
  const runs =
    runIds.length > 0 ? await ctx.db.run.findMany({ where: { id: { in: runIds } }, select: runFields(ctx.actor) }) : [];
  const views = new Map<string | null, RunView>(runs.map((run) => [run.id, runView(run, ctx.actor)]));
  return {
    items: items.map(({ runId, attachments, replyTo, ...message }) => ({
      ...message,
      run: views.get(runId) ?? null,
      files: attachments.map(sharedFile),
      replyTo: replyTo && {
        seq: replyTo.seq,
        author: (replyTo.user ?? replyTo.agent)?.name ?? "",
        excerpt: clip(replyTo.text, EXCERPT_CHARS),
      },
    })),
    nextCursor,
  };
}

export async function readHistory(ctx: Context<AgentActor>, query: MessageQuery): Promise<HistoryPage> {
  if (!ctx.actor.may.mayReadHistory)
    throw new AppError("FORBIDDEN", "This agent's owner does not let it read history.");
  const { items, nextCursor } = await readPage(ctx, query);
  return {
    items: items
      .filter(({ deletedAt }) => !deletedAt)
      .map(({ seq, kind, text, createdAt, user, agent, attachments }) => ({
        files: attachments.map(sharedFile),
        ...{ seq, kind, text, createdAt: createdAt.toISOString() },
        speaker: user
          ? { kind: "person", name: user.name, handle: user.handle }
          : agent && { kind: "agent", name: agent.name, handle: agent.name },
      })),
    nextCursor,
  };
}
