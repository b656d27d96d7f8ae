import type { Message, Run } from "../../../../_lib/api";
import type { Timeline } from "../../../../_lib/live/timeline";
import type { Unsent } from "../_composer/outbox";

/** A person's messages this close together share one heading. */
const GROUP_MS = 5 * 60_000;

/** A row keeps its key as it goes from unsent to sent, or from live to finished, and so stays on screen. */
export type Row = { key: string } & (
  | { type: "run"; run: Run; reply?: string }
  | { type: "note"; text: string }
  | { type: "person"; author: Author; at: string; text: string; continues: boolean; unsent?: Unsent }
);

interface Author {
  id: string;
  name: string;
}

export function buildRows({ messages, liveRuns }: Timeline, unsent: Unsent[], me: Author): Row[] {
  const rows: Row[] = [];

  function addPerson(key: string, author: Author, at: string, text: string, unsent?: Unsent): void {
    const last = rows.at(-1);
    const continues =
      last?.type === "person" && last.author.id === author.id && Date.parse(at) - Date.parse(last.at) < GROUP_MS;
    rows.push({ type: "person", key, author, at, text, continues, unsent });
  }

  function addMessage({ id, run, kind, text, user, createdAt }: Message): void {
    if (run) rows.push({ type: "run", key: run.id, run, reply: kind === "chat" ? text : undefined });
    else if (user && kind === "chat") addPerson(id, user, createdAt, text);
    else rows.push({ type: "note", key: id, text });
  }

  function addUnsent(message: Unsent): void {
    if (messages.findLast(({ id }) => id === message.id)) return;
    addPerson(message.id, me, new Date(message.sentAt).toISOString(), message.text, message);
  }

  messages.forEach(addMessage);
  unsent.filter(({ failure }) => !failure).forEach(addUnsent);
  for (const run of liveRuns) rows.push({ type: "run", key: run.id, run });
  // Last, where no long reply can push them out of sight.
  unsent.filter(({ failure }) => failure).forEach(addUnsent);
  return rows;
}
