import { clip, type HistoryPage, type SharedFile } from "@muster/connector/protocol";
import type { AgentActor, Context, Person } from "../../platform/context";
import { AppError, found } from "../../platform/errors";
import { type Page, toPage } from "../../platform/page";
import { sharedFile } from "../files/view";
import { type RunView, runViews } from "../runs/view";
import { threadsVisibleTo } from "../threads/access";
import { type MessageRow, messageRows, type ShownFields } from "./rows";
import type { MessageQuery } from "./schema";

const EXCERPT_CHARS = 140;

export interface MessageView extends ShownFields {
  files: SharedFile[];
  replyTo: { seq: number; author: string; excerpt: string } | null;
  /** The run that ended with this message. */
  run: RunView | null;
}

async function readPage(
  { db, actor }: Context<Person | AgentActor>,
  query: MessageQuery,
): Promise<Page<MessageRow, number> & { thread: RunView["thread"] }> {
  const row = await db.thread.findUnique({
    where: { id: query.threadId, AND: threadsVisibleTo(actor) },
    select: { id: true, title: true },
  });
  const thread = found(row, "thread");
  const { items, nextCursor } = toPage(await messageRows(db, query), query.limit, (message) => message.seq);
  return { thread, items: items.reverse(), nextCursor };
}

/** Oldest first. `nextCursor` leads to the older ones. */
export async function listMessages(ctx: Context, query: MessageQuery): Promise<Page<MessageView, number>> {
  const { thread, items, nextCursor } = await readPage(ctx, query);
  const runs = await runViews(
    ctx,
    items.flatMap(({ runId }) => (runId ? { id: runId, thread } : [])),
  );
  return {
    items: items.map(({ id, seq, kind, text, createdAt, editedAt, deletedAt, user, agent, runId, files, replyTo }) => ({
      id,
      seq,
      kind,
      text,
      createdAt,
      editedAt,
      deletedAt,
      user,
      agent,
      run: runs.get(runId ?? "") ?? null,
      files: files?.map(sharedFile) ?? [],
      replyTo: replyTo && {
        seq: replyTo.seq,
        author: replyTo.author ?? "",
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
      .map(({ seq, kind, text, createdAt, user, agent, files }) => ({
        files: files?.map(sharedFile) ?? [],
        seq,
        kind,
        text,
        createdAt: createdAt.toISOString(),
        speaker: user
          ? { kind: "person", name: user.name, handle: user.handle }
          : agent && { kind: "agent", name: agent.name, handle: agent.name },
      })),
    nextCursor,
  };
}
