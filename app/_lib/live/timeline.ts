import type { Message, Run } from "../api";

export interface Timeline {
  /** An unbroken stretch of the thread, up to its latest message. */
  messages: Message[];
  /** The cursor of the page before `messages`; null at the thread's start. */
  older: number | null;
  /** Runs with no message yet, oldest first. */
  liveRuns: Run[];
}

interface MessagePage {
  items: Message[];
  nextCursor: number | null;
}

export interface TimelineSource {
  /** Newest first. */
  liveRuns(): Promise<Run[]>;
  /** The latest page of those after `afterSeq`. */
  messages(afterSeq: number): Promise<MessagePage>;
  known(): Timeline | undefined;
}

export function timelineKey(threadId?: string): string[] {
  return threadId ? ["timeline", threadId] : ["timeline"];
}

export function lastSeqOf(timeline: Timeline | undefined): number {
  return timeline?.messages.at(-1)?.seq ?? 0;
}

/**
 * Reads what is new. A run's end and its message commit together, so reading the runs first means that each run is
 * found in at least one of the two lists, and never leaves the screen.
 */
export async function readTimeline(source: TimelineSource): Promise<Timeline> {
  const runs = await source.liveRuns();
  const { items, nextCursor } = await source.messages(lastSeqOf(source.known()));
  const ended = new Set(items.map((message) => message.run?.id));
  const liveRuns = runs.filter((run) => !ended.has(run.id)).reverse();

  const known = source.known();
  // With more than a page of news, the rest is read like any older history.
  if (!known || nextCursor !== null) return { messages: items, older: nextCursor, liveRuns };
  const fresh = items.filter((message) => message.seq > lastSeqOf(known));
  return { messages: [...known.messages, ...fresh], older: known.older, liveRuns };
}

export function withOlder(timeline: Timeline, cursor: number, page: MessagePage): Timeline {
  if (timeline.older !== cursor) return timeline;
  return { ...timeline, messages: [...page.items, ...timeline.messages], older: page.nextCursor };
}
