import { type Db, type Message, PREPARED } from "../../platform/database";
import type { FileRow } from "../files/view";
import type { MessageQuery } from "./schema";

export type ShownFields = Pick<Message, "id" | "seq" | "kind" | "text" | "createdAt" | "editedAt" | "deletedAt"> & {
  user: { id: string; name: string; handle: string } | null;
  agent: { id: string; name: string; type: string } | null;
};

export interface MessageRow extends ShownFields, Pick<Message, "runId"> {
  files: FileRow[] | null;
  replyTo: { seq: number; text: string; author: string | null } | null;
}

const PAST_EVERY_SEQ = 2 ** 31 - 1;

/**
 * Newest first and one more than the limit, whoever may read them. Written out, since Prisma takes several times as long
 * over a page of these.
 */
export function messageRows(db: Db, { threadId, cursor, afterSeq, limit }: MessageQuery): Promise<MessageRow[]> {
  return db.$queryRaw`
    SELECT id, seq, kind, text, "createdAt", "editedAt", "deletedAt", "runId",
      (SELECT json_build_object('id', id, 'name', name, 'handle', handle) FROM "User" WHERE id = message."userId") AS user,
      (SELECT json_build_object('id', id, 'name', name, 'type', type) FROM "Agent" WHERE id = message."agentId") AS agent,
      (SELECT json_agg(json_build_object('id', id, 'name', name, 'mediaType', "mediaType", 'size', size) ORDER BY "createdAt")
        FROM "Attachment" WHERE "messageId" = message.id) AS files,
      (SELECT json_build_object('seq', seq, 'text', text, 'author', coalesce(
          (SELECT name FROM "User" WHERE id = quoted."userId"), (SELECT name FROM "Agent" WHERE id = quoted."agentId")))
        FROM "Message" quoted WHERE id = message."replyToId") AS "replyTo"
    FROM "Message" message
    WHERE "threadId" = ${threadId}::uuid AND seq > ${afterSeq}::int AND seq < ${cursor ?? PAST_EVERY_SEQ}::int
    ORDER BY seq DESC LIMIT ${limit + 1}::int ${PREPARED}`;
}
