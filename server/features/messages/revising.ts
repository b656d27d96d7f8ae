import type { Context } from "../../platform/context";
import type { Prisma } from "../../platform/database";
import { found } from "../../platform/errors";
import { endRuns } from "../runs/ending";
import { threadsVisibleTo, threadToPostIn } from "../threads/access";
import { audienceOf } from "../threads/audience";

async function revise(ctx: Context, messageId: string, data: Prisma.MessageUpdateInput): Promise<void> {
  const { db, bus, actor } = ctx;
  const own = { id: messageId, userId: actor.userId, deletedAt: null };
  const row = await db.message.findFirst({
    where: { ...own, thread: threadsVisibleTo(actor) },
    select: { threadId: true, seq: true },
  });
  const { threadId, seq } = found(row, "message of yours");
  const thread = await threadToPostIn(ctx, threadId);
  await db.message.update({ where: own, data });
  bus.announce(audienceOf(thread), { topic: "messages", threadId, revisedSeq: seq });
  if (data.deletedAt) bus.announce(audienceOf(thread), { topic: "inbox" });
}

/** An edit starts no run, and changes none that the message started. */
export function editMessage(ctx: Context, messageId: string, text: string): Promise<void> {
  return revise(ctx, messageId, { text, editedAt: new Date() });
}

/** A run that has begun keeps its record of what the agent was told. One that has not is withdrawn, text and all. */
export async function deleteMessage(ctx: Context, messageId: string): Promise<void> {
  await revise(ctx, messageId, { text: "", deletedAt: new Date(), attachments: { deleteMany: {} } });
  await ctx.db.review.deleteMany({ where: { id: messageId } });
  await endRuns(ctx, { triggerId: messageId, status: "queued" }, { status: "cancelled" });
  await ctx.db.run.updateMany({ where: { triggerId: messageId, startedAt: null }, data: { prompt: "", summary: "" } });
}
