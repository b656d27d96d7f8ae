import { MAX_FILE_BYTES, type SharedFile } from "@muster/connector/protocol";
import type { AgentActor, Context, Person } from "../../platform/context";
import type { Db, Prisma, Tx } from "../../platform/database";
import { AppError, found } from "../../platform/errors";
import { DAY_MS } from "../../platform/time";
import { threadsVisibleTo, threadToPostIn } from "../threads/access";
import { fileFields, sharedFile } from "./view";

const CHUNK_BYTES = 256 * 1024;
const UNPOSTED_MS = DAY_MS;
const MAX_UNPOSTED = 50;

type Caller = Context<Person | AgentActor>;

export interface Upload {
  threadId: string;
  name: string;
  mediaType: string;
  /** As declared, which allows a quick refusal. */
  size: number | undefined;
  content: AsyncIterable<Buffer>;
}

function refuseOver(size: number): void {
  if (size > MAX_FILE_BYTES)
    throw new AppError("PAYLOAD_TOO_LARGE", `A file may be at most ${MAX_FILE_BYTES / 2 ** 20} MB.`);
}

async function uploaderIn({ actor, ...services }: Caller, threadId: string): Promise<string> {
  if (actor.type === "person") return threadToPostIn({ ...services, actor }, threadId).then(() => actor.userId);
  if (threadId !== actor.threadId) throw new AppError("NOT_FOUND", "No such thread.");
  if (!actor.may.mayAttach) throw new AppError("FORBIDDEN", "This agent's owner does not let it attach files.");
  return actor.agentId;
}

/** Regroups a stream into pieces of at least `CHUNK_BYTES`. */
async function* inChunks(content: AsyncIterable<Buffer>): AsyncGenerator<Buffer<ArrayBuffer>> {
  let parts: Buffer[] = [];
  let size = 0;
  for await (const part of content) {
    parts.push(part);
    if ((size += part.length) < CHUNK_BYTES) continue;
    yield Buffer.concat(parts);
    [parts, size] = [[], 0];
  }
  if (size > 0) yield Buffer.concat(parts);
}

/** The file is its uploader's alone until a message names it. */
export async function uploadFile(ctx: Caller, { content, size: declared, ...file }: Upload): Promise<SharedFile> {
  const { db } = ctx;
  const uploaderId = await uploaderIn(ctx, file.threadId);
  refuseOver(declared ?? 0);
  // Nobody can see what they attached and never sent, so the oldest make room.
  const surplus = await db.attachment.findMany({
    where: { uploaderId, messageId: null },
    select: { id: true },
    orderBy: { createdAt: "desc" },
    skip: MAX_UNPOSTED - 1,
  });
  await db.attachment.deleteMany({ where: { id: { in: surplus.map(({ id }) => id) }, messageId: null } });
  const { id } = await db.attachment.create({ data: { ...file, uploaderId } });
  try {
    let size = 0;
    let index = 0;
    for await (const bytes of inChunks(content)) {
      refuseOver((size += bytes.length));
      await db.attachmentChunk.createMany({ data: { attachmentId: id, index: index++, bytes } });
    }
    return sharedFile(await db.attachment.update({ where: { id }, data: { size }, select: fileFields }));
  } catch (error) {
    await db.attachment.deleteMany({ where: { id } });
    throw error;
  }
}

export async function attachFiles(
  tx: Tx,
  message: { id: string; threadId: string },
  uploaderId: string,
  fileIds: string[],
): Promise<void> {
  if (fileIds.length === 0) return;
  const { count } = await tx.attachment.updateMany({
    where: { id: { in: fileIds }, threadId: message.threadId, uploaderId, messageId: null, size: { not: null } },
    data: { messageId: message.id },
  });
  if (count < new Set(fileIds).size)
    throw new AppError("NOT_FOUND", "A file is missing or already sent. Attach it again.");
}

function filesVisibleTo(actor: Person | AgentActor): Prisma.AttachmentWhereInput[] {
  const thread = threadsVisibleTo(actor);
  const posted = { thread, messageId: { not: null } };
  // An agent that may read no history still gets the files that came with its request.
  return [
    posted,
    actor.type === "person"
      ? { thread, uploaderId: actor.userId }
      : { message: { triggered: { some: { id: actor.runId } } } },
  ];
}

export async function openFile(
  { db, actor }: Caller,
  id: string,
): Promise<{ file: SharedFile; content: AsyncIterable<Uint8Array> }> {
  const row = await db.attachment.findFirst({
    where: { id, size: { not: null }, OR: filesVisibleTo(actor) },
    select: fileFields,
  });
  const file = sharedFile(found(row, "file"));
  async function* content(): AsyncGenerator<Uint8Array> {
    for (let index = 0, sent = 0; sent < file.size; index++) {
      const { bytes } = await db.attachmentChunk.findUniqueOrThrow({
        where: { attachmentId_index: { attachmentId: id, index } },
      });
      sent += bytes.length;
      yield bytes;
    }
  }
  return { file, content: content() };
}

export async function dropUnposted(db: Db): Promise<void> {
  await db.attachment.deleteMany({ where: { messageId: null, createdAt: { lt: new Date(Date.now() - UNPOSTED_MS) } } });
}
