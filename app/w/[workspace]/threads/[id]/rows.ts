import type { Message, Run } from "../../../../_lib/api";
import type { Timeline } from "../../../../_lib/live/timeline";
import type { Unsent } from "../_composer/outbox";

/** One speaker's messages this close together share one heading. */
const GROUP_MS = 5 * 60_000;

/** A row keeps its key as it goes from unsent to sent, or from live to finished, and so stays on screen. */
export type Row = { key: string; message?: Message; firstUnread?: boolean } & (
  { type: "run"; run: Run } | { type: "note"; text: string } | ({ type: "said"; continues: boolean } & Said)
);

interface Said extends Pick<Message, "text" | "files" | "replyTo"> {
  author: Author;
  at: string;
  unsent?: Unsent;
}

interface Author {
  id: string;
  name: string;
}

/** `unreadSeq` is the first message that the reader had not seen on arriving. */
export function buildRows(timeline: Timeline, unsent: Unsent[], me: Author, unreadSeq: number | undefined): Row[] {
  const { messages, liveRuns } = timeline;
  const rows: Row[] = [];

  function addSaid(place: Pick<Row, "key" | "message" | "firstUnread">, said: Said): void {
    const last = rows.at(-1);
    const follows =
      last?.type === "said" &&
      last.author.id === said.author.id &&
      Date.parse(said.at) - Date.parse(last.at) < GROUP_MS;
    rows.push({ type: "said", ...place, ...said, continues: follows && !said.replyTo && !place.firstUnread });
  }

  function addMessage(message: Message): void {
    const { id, seq, run, kind, text, files, replyTo, createdAt } = message;
    const place = { key: run?.id ?? id, message, firstUnread: seq === unreadSeq };
    const author = message.user ?? message.agent;
    if (run) rows.push({ type: "run", ...place, run });
    else if (author && kind === "chat") addSaid(place, { author, at: createdAt, text, files, replyTo });
    else rows.push({ type: "note", ...place, text });
  }

  function addUnsent(message: Unsent): void {
    const { id: key, text, files = [], replyTo = null, sentAt } = message;
    if (messages.findLast(({ id }) => id === key)) return;
    addSaid({ key }, { author: me, at: new Date(sentAt).toISOString(), text, files, replyTo, unsent: message });
  }

  messages.forEach(addMessage);
  unsent.filter(({ failure }) => !failure).forEach(addUnsent);
  for (const run of liveRuns) rows.push({ type: "run", key: run.id, run });
  // Last, where no long reply can push them out of sight.
  unsent.filter(({ failure }) => failure).forEach(addUnsent);
  return rows;
}
