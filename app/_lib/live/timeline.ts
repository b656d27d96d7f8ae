import { HISTORY_PAGE } from "@muster/connector/protocol";
import type { Message, Run } from "../api";

export interface Timeline {
  /** An unbroken stretch of the thread. */
  messages: Message[];
  /** The stretch stops short of the latest message, and does not grow towards it. */
  detached?: boolean;
  /** The cursor of the page before `messages`; null at the thread's start. */
  older: number | null;
  /** Runs with no message yet, oldest first. */
  liveRuns: Run[];
  /** How many of the source's `revisedSeqs` it takes in. */
  revisionsSeen: number;
}

/** A message that has changed. With no thread named, any message from `seq` on may have. */
export interface Revision {
  threadId?: string;
  seq: number;
}

interface MessagePage {
  items: Message[];
  nextCursor: number | null;
}

export interface TimelineSource {
  /** Newest first. */
  liveRuns(): Promise<Run[]>;
  /** The latest page of those after `afterSeq` and before `cursor`. */
  messages(range: { afterSeq: number; cursor?: number }): Promise<MessagePage>;
  /** The thread's revisions so far, in the order heard. */
  revisedSeqs: number[];
  known(): Timeline | undefined;
}

export function timelineKey(threadId?: string): string[] {
  return threadId ? ["timeline", threadId] : ["timeline"];
}

export function lastSeqOf(timeline: Timeline | undefined): number {
  return timeline?.messages.at(-1)?.seq ?? 0;
}

/** Reads again all that is loaded from `seq` on, since later messages may quote the one that changed. */
async function reread(source: TimelineSource, known: Timeline | undefined, seq: number): Promise<Map<number, Message>> {
  const afterSeq = Math.max(seq, known?.messages[0]?.seq ?? Infinity) - 1;
  const found = new Map<number, Message>();
  for (let cursor: number | null = lastSeqOf(known) + 1; cursor !== null && cursor > afterSeq + 1;) {
    const page: MessagePage = await source.messages({ afterSeq, cursor });
    for (const message of page.items) found.set(message.seq, message);
    cursor = page.nextCursor;
  }
  return found;
}

/**
 * Reads what is new. A run's end and its message commit together, so reading the runs first means that each run is
 * found in at least one of the two lists, and never leaves the screen.
 */
export async function readTimeline(source: TimelineSource): Promise<Timeline> {
  const before = source.known();
  const revisionsSeen = source.revisedSeqs.length;
  const revised = await reread(source, before, Math.min(...source.revisedSeqs.slice(before?.revisionsSeen)));
  const news = before?.detached ? undefined : await readNews(source, lastSeqOf(before));

  const known = source.known();
  const { items = [], nextCursor = null, liveRuns = [] } = news ?? {};
  // With more than a page of news, the rest is read like any older history.
  if (!known || nextCursor !== null) return { messages: items, older: nextCursor, liveRuns, revisionsSeen };
  const kept = known.messages.map((message) => revised.get(message.seq) ?? message);
  const fresh = items.filter((message) => message.seq > lastSeqOf(known));
  return { ...known, messages: [...kept, ...fresh], liveRuns, revisionsSeen };
}

async function readNews(source: TimelineSource, afterSeq: number): Promise<MessagePage & { liveRuns: Run[] }> {
  const runs = await source.liveRuns();
  const page = await source.messages({ afterSeq });
  const ended = new Set(page.items.map((message) => message.run?.id));
  return { ...page, liveRuns: runs.filter((run) => !ended.has(run.id)).reverse() };
}

/** The page that begins with message `seq`, however far back that is. If there is no such message, the latest. */
export async function readTimelineFrom(source: TimelineSource, seq: number): Promise<Timeline> {
  const revisionsSeen = source.revisedSeqs.length;
  const { items: messages } = await source.messages({ afterSeq: seq - 1, cursor: seq + HISTORY_PAGE });
  if (messages.length === 0) return readTimeline(source);
  // A thread's numbers have no gaps, so a page that is not full reaches its end.
  const detached = messages.length === HISTORY_PAGE;
  const page = { messages, older: seq > 1 ? seq : null, liveRuns: [], revisionsSeen, detached };
  return readTimeline({ ...source, known: () => page });
}

export function withOlder(timeline: Timeline, cursor: number, page: MessagePage): Timeline {
  if (timeline.older !== cursor) return timeline;
  return { ...timeline, messages: [...page.items, ...timeline.messages], older: page.nextCursor };
}
