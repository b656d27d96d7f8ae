import { HISTORY_PAGE } from "@muster/connector/protocol";
import type { Message, Run } from "../api";

/** A reader who scrolls through more than this many messages loses those at the far end, until they come back. */
export const KEPT_MESSAGES = 1000;

export interface Timeline {
  /** An unbroken stretch of the thread. */
  messages: Message[];
  /** The stretch stops short of the latest message, and takes in no news. */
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
  const news = before?.detached ? undefined : await readNews(source, before);

  const known = source.known();
  const { items = [], nextCursor = null, liveRuns = [] } = (known?.detached ? undefined : news) ?? {};
  // With more than a page of news, the rest is read like any older history.
  if (!known || nextCursor !== null) return { messages: items, older: nextCursor, liveRuns, revisionsSeen };
  const kept = known.messages.map((message) => revised.get(message.seq) ?? message);
  const fresh = items.filter((message) => message.seq > lastSeqOf(known));
  return { ...known, messages: [...kept, ...fresh], liveRuns, revisionsSeen };
}

async function readNews(source: TimelineSource, known?: Timeline): Promise<MessagePage & { liveRuns: Run[] }> {
  const reading = source.liveRuns();
  // With nothing on screen yet, nothing can leave it, and one round trip is saved.
  if (known) await reading;
  const [runs, page] = await Promise.all([reading, source.messages({ afterSeq: lastSeqOf(known) })]);
  const ended = new Set(page.items.map((message) => message.run?.id));
  return { ...page, liveRuns: runs.filter((run) => !ended.has(run.id)).reverse() };
}

/** The page that begins with message `seq`. */
export function rangeFrom(seq: number): { afterSeq: number; cursor: number } {
  return { afterSeq: seq - 1, cursor: seq + HISTORY_PAGE };
}

/** A thread's numbers have no gaps, so a page that is not full reaches its end. */
function stopsShort({ items }: MessagePage): boolean {
  return items.length === HISTORY_PAGE;
}

/** From message `seq` on, however far back that is. If there is no such message, the latest. */
export async function readTimelineFrom(source: TimelineSource, seq: number): Promise<Timeline> {
  const revisionsSeen = source.revisedSeqs.length;
  const page = await source.messages(rangeFrom(seq));
  if (page.items.length === 0) return readTimeline(source);
  const older = seq > 1 ? seq : null;
  const first = { messages: page.items, older, liveRuns: [], revisionsSeen, detached: stopsShort(page) };
  return readTimeline({ ...source, known: () => first });
}

export function withOlder(timeline: Timeline, cursor: number, page: MessagePage): Timeline {
  if (timeline.older !== cursor) return timeline;
  return { ...timeline, messages: [...page.items, ...timeline.messages], older: page.nextCursor };
}

export function withNewer(timeline: Timeline, afterSeq: number, page: MessagePage): Timeline {
  if (lastSeqOf(timeline) !== afterSeq) return timeline;
  return { ...timeline, messages: [...timeline.messages, ...page.items], detached: stopsShort(page) };
}

/** Drops messages from the end that the reader is far from, once there are too many. */
export function trimmed(timeline: Timeline, far: "start" | "end"): Timeline {
  if (timeline.messages.length < KEPT_MESSAGES + HISTORY_PAGE) return timeline;
  if (far === "end") {
    return { ...timeline, messages: timeline.messages.slice(0, KEPT_MESSAGES), liveRuns: [], detached: true };
  }
  const messages = timeline.messages.slice(-KEPT_MESSAGES);
  return { ...timeline, messages, older: messages[0]?.seq ?? null };
}
