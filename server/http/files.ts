import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { describeIssues, FILES_PATH, line } from "@muster/connector/protocol";
import * as contentDisposition from "content-disposition";
import * as z from "zod";
import { authenticate } from "../auth/actors";
import { requireScope } from "../auth/scopes";
import { openFile, uploadFile } from "../features/files/service";
import type { AgentActor, Context, Person, Services } from "../platform/context";
import { AppError, found } from "../platform/errors";
import { Id } from "../trpc/inputs";
import { bodyOf, sendJson, sendRefusal } from "./respond";

/** All else is a download, so that no file can act as a page of this site. */
const SHOWN_INLINE = new Set(["image/png", "image/jpeg", "image/gif", "image/webp", "image/avif"]);
const UNKNOWN_TYPE = "application/octet-stream";

const UploadRequest = z.object({
  threadId: Id,
  // No folders, and no invisible character that could disguise the ending.
  name: line(255).transform((name) => name.replace(/[\\/\p{Cf}]/gu, "_")),
  mediaType: z
    .string()
    .toLowerCase()
    .regex(/^[\w.+-]{1,100}\/[\w.+-]{1,100}$/)
    .catch(UNKNOWN_TYPE),
  size: z.coerce.number().optional(),
});

type Caller = Context<Person | AgentActor>;

async function upload(ctx: Caller, url: URL, request: IncomingMessage, response: ServerResponse): Promise<void> {
  if (ctx.actor.type === "person") requireScope(ctx.actor, "write");
  const { "content-type": type, "content-length": size } = request.headers;
  if (/^multipart\/form-data/i.test(type ?? "")) {
    throw new AppError("BAD_REQUEST", "Send the file's bytes as the body, as curl's --data-binary does, and no form.");
  }
  const parsed = UploadRequest.safeParse({
    ...Object.fromEntries(url.searchParams),
    mediaType: type?.split(";")[0]?.trim(),
    size,
  });
  if (!parsed.success) throw new AppError("BAD_REQUEST", describeIssues(parsed.error));
  sendJson(response, 200, await uploadFile(ctx, { ...parsed.data, size: parsed.data.size, content: bodyOf(request) }));
}

async function download(ctx: Caller, url: URL, response: ServerResponse): Promise<void> {
  const { file, content } = await openFile(
    ctx,
    found(Id.safeParse(url.pathname.slice(FILES_PATH.length + 1)).data, "file"),
  );
  const isInline = SHOWN_INLINE.has(file.mediaType);
  response.writeHead(200, {
    "content-type": isInline ? file.mediaType : UNKNOWN_TYPE,
    "content-length": file.size,
    "content-disposition": contentDisposition.create(file.name, { type: isInline ? "inline" : "attachment" }),
    "content-security-policy": "sandbox; default-src 'none'",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "private, max-age=300",
  });
  // A reader who goes away is no fault of the server's.
  await pipeline(content, response).catch(() => undefined);
}

/** `POST /api/files?threadId=&name=` with the bytes as its body, and `GET /api/files/ID`. */
export async function serveFiles(
  services: Services,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const url = new URL(request.url ?? "", "http://localhost");
  try {
    const actor = await authenticate(services, request.headers);
    if (!actor) throw new AppError("UNAUTHORIZED", "Sign in, or send a valid API token.");
    if (actor.type === "device") throw new AppError("FORBIDDEN", "A device reaches files only for one of its agents.");
    const ctx = { ...services, actor };
    if (request.method === "POST") await upload(ctx, url, request, response);
    else if (request.method === "GET" || request.method === "HEAD") await download(ctx, url, response);
    else throw new AppError("METHOD_NOT_SUPPORTED", "Use POST to upload a file, and GET to fetch one.");
  } catch (error) {
    sendRefusal(request, response, error);
  }
}
