import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import * as contentDisposition from "content-disposition";
import sanitize from "sanitize-filename";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { AGENT_NAME_HEADER, FILES_PATH, HISTORY_PAGE, HistoryPage, RUN_ID_HEADER, SharedFile } from "../protocol";
import { conversationKey } from "../runner/conversations";
import type { HistoryQuery, ThreadAccess } from "../runner/order";
import type { Home } from "../state/home";
import type { ActivePairing } from "../state/pairings";
import { mutate, query, transfer } from "./server-api";

const SearchPage = z.object({
  items: z.array(
    z.object({
      message: z.object({ threadId: z.string(), threadTitle: z.string(), seq: z.int() }).nullable(),
      author: z.string().nullable(),
      snippet: z.array(z.object({ text: z.string() })),
    }),
  ),
});

interface ThreadRun {
  id: string;
  threadId: string;
  /** The agent's name on the device, and in the workspace. */
  agent: string;
  agentName: string;
}

/** The workspace, as the agent of one run may reach it. */
export function threadClient(
  home: Home,
  { server, credential, deviceId }: ActivePairing,
  run: ThreadRun,
): ThreadAccess {
  const { threadId, agentName } = run;
  const headers = { authorization: `Bearer ${credential}`, [AGENT_NAME_HEADER]: agentName, [RUN_ID_HEADER]: run.id };
  const filesFolder = join(home.filesFolder, threadId);

  async function upload({ name, content }: { name: string; content: Blob }): Promise<string> {
    const path = `${FILES_PATH}?${new URLSearchParams({ threadId, name }).toString()}`;
    return SharedFile.parse(await (await transfer(server, path, { method: "POST", headers, body: content })).json()).id;
  }

  return {
    key: conversationKey(deviceId, run.agent, threadId),
    threadId,
    agentName,
    filesFolder,
    async readHistory({ before: cursor, afterSeq, limit = HISTORY_PAGE, ...wanted }: HistoryQuery, signal) {
      const input = { threadId: wanted.threadId ?? threadId, cursor, afterSeq, limit };
      return HistoryPage.parse(await query(server, "messages.history", input, { headers, ...(signal && { signal }) }));
    },
    async search(words) {
      const { items } = SearchPage.parse(await query(server, "search.asAgent", { query: words }, { headers }));
      return items.map(({ message, author, snippet }) => ({
        ...message,
        author,
        text: snippet.map(({ text }) => text).join(""),
      }));
    },
    async fetchFile(id) {
      const response = await transfer(server, `${FILES_PATH}/${id}`, { headers });
      const { filename = "" } = contentDisposition.parse(
        response.headers.get("content-disposition") ?? "attachment",
      ).parameters;
      const path = join(filesFolder, id, sanitize(filename) || "file");
      mkdirSync(join(filesFolder, id), { recursive: true, mode: 0o700 });
      await writeFileAtomic(path, Buffer.from(await response.arrayBuffer()), { mode: 0o600, fsync: false });
      return path;
    },
    async post({ text, file }) {
      await mutate(
        server,
        "messages.postAsAgent",
        { id: randomUUID(), text, fileIds: file ? [await upload(file)] : [] },
        headers,
      );
    },
  };
}
