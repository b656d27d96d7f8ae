import { randomUUID } from "node:crypto";
import { storable } from "@muster/connector/protocol";
import type { Message, Tx } from "../../platform/database";
import { notifyMentions } from "../inbox/notify";

type NewMessage = Pick<Message, "threadId" | "kind" | "text"> &
  Partial<Pick<Message, "id" | "userId" | "agentId" | "runId">>;

/** Gives the message its thread's next number. The thread's row stays locked, so numbers commit in order. */
export async function appendMessage(tx: Tx, message: NewMessage): Promise<void> {
  const { lastSeq } = await tx.thread.update({
    where: { id: message.threadId },
    data: { lastSeq: { increment: 1 }, activeAt: new Date() },
    select: { lastSeq: true },
  });
  const { id } = await tx.message.create({
    data: { id: randomUUID(), ...message, text: storable(message.text), seq: lastSeq },
    select: { id: true },
  });
  if (message.kind === "chat") await notifyMentions(tx, { ...message, id });
}
