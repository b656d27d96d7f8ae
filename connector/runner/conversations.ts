import { join } from "node:path";
import * as z from "zod";
import { sha256 } from "../platform/digest";
import { readStored, store } from "../platform/stored";
import type { HistoryEntry } from "../protocol";
import type { Home } from "../state/home";

/** What an agent remembers of one thread. */
const Conversation = z.object({
  sessionId: z.string().optional(),
  cwd: z.string(),
  clearedAtSeq: z.int(),
  /** It has been shown the thread up to this message. */
  seenThrough: z.int(),
  /** Later messages that it got as requests, in turns whose history could not be fetched. */
  requests: z.array(z.int()),
});
export type Conversation = z.infer<typeof Conversation>;

export function unseen(
  history: HistoryEntry[],
  { seenThrough, requests }: Conversation,
  agentName: string,
): HistoryEntry[] {
  const isOwn = ({ speaker }: HistoryEntry): boolean => speaker?.kind === "agent" && speaker.handle === agentName;
  return history.filter((entry) => entry.seq > seenThrough && !requests.includes(entry.seq) && !isOwn(entry));
}

export function afterTurn(before: Conversation, triggerSeq: number, sawHistory: boolean): Conversation {
  const seenThrough = sawHistory ? Math.max(before.seenThrough, triggerSeq) : before.seenThrough;
  return { ...before, seenThrough, requests: [...before.requests, triggerSeq].filter((seq) => seq > seenThrough) };
}

export function conversationKey(deviceId: string, agent: string, threadId: string): string {
  return [deviceId, agent, threadId].join("/");
}

export class ConversationStore {
  private readonly folder: string;

  constructor(home: Home) {
    this.folder = home.folder("conversations");
  }

  load(key: string): Conversation | undefined {
    return readStored(Conversation, this.path(key));
  }

  save(key: string, conversation: Conversation): Promise<void> {
    return store(this.path(key), conversation);
  }

  private path(key: string): string {
    return join(this.folder, `${sha256(key)}.json`);
  }
}
