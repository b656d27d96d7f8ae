import { randomUUID } from "node:crypto";
import { storable } from "@muster/connector/protocol";
import { type Message, PREPARED, type Tx } from "../../platform/database";
import { notifyMentions } from "../inbox/notify";

type NewMessage = Pick<Message, "threadId" | "kind" | "text"> &
  Partial<Pick<Message, "id" | "userId" | "agentId" | "runId" | "replyToId">>;

export type Appended = Pick<Message, "id" | "seq" | "text">;

/** Gives the message its thread's next number. The thread's row stays locked, so numbers commit in order. */
export async function appendMessage(tx: Tx, { id = randomUUID(), ...message }: NewMessage): Promise<Appended> {
  const { lastSeq: seq, kind } = await tx.thread.update({
    where: { id: message.threadId },
    data: { lastSeq: { increment: 1 }, activeAt: new Date() },
    select: { lastSeq: true, kind: true },
  });
  const text = storable(message.text);
  await tx.message.create({ data: { ...message, id, text, seq }, select: { id: true } });
  if (message.kind === "chat") await notifyMentions(tx, { ...message, id, isDirect: kind === "direct" });
  return { id, seq, text };
}

/** A remark about the conversation, which agents are not shown. */
export function appendNote(tx: Tx, threadId: string, text: string): Promise<Appended> {
  return appendMessage(tx, { threadId, kind: "status", text });
}

/** Never moves the mark back, nor past the thread's end. Returns whether it moved. */
export async function markReadThrough(tx: Tx, threadId: string, userId: string, seq: number): Promise<boolean> {
  const moved = await tx.$executeRaw`
    INSERT INTO "ThreadRead" ("threadId", "userId", seq)
    SELECT id, ${userId}::uuid, least(${seq}::int, "lastSeq") FROM "Thread" WHERE id = ${threadId}::uuid
    ON CONFLICT ("threadId", "userId") DO UPDATE SET seq = excluded.seq WHERE "ThreadRead".seq < excluded.seq ${PREPARED}`;
  return moved > 0;
}
