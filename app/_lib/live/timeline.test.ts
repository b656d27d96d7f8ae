import { expect, test } from "vitest";
import type { Message, Run } from "../api";
import { KEPT_MESSAGES, lastSeqOf, rangeFrom, readTimeline, readTimelineFrom, trimmed } from "./timeline";
import { withNewer, withOlder, type Timeline } from "./timeline";

const run = (id: string) => ({ id }) as Run;
const message = (seq: number, runId?: string) => ({ seq, run: runId ? run(runId) : null }) as Message;
const known: Timeline = { messages: [message(5)], older: 5, liveRuns: [run("a")], revisionsSeen: 0 };

test("a run that ends between the two reads is shown once, as its message", async () => {
  const timeline = await readTimeline({
    known: () => known,
    revisedSeqs: [],
    liveRuns: async () => [run("c"), run("b"), run("a")],
    messages: async ({ afterSeq }) => ({ items: [message(afterSeq + 1, "a")], nextCursor: null }),
  });
  expect(timeline).toEqual({ ...known, messages: [message(5), message(6, "a")], liveRuns: [run("b"), run("c")] });
});

test("more news than one page leaves no hole", async () => {
  const timeline = await readTimeline({
    known: () => known,
    revisedSeqs: [],
    liveRuns: async () => [],
    messages: async () => ({ items: [message(300), message(301)], nextCursor: 300 }),
  });
  expect(timeline).toMatchObject({ messages: [{ seq: 300 }, { seq: 301 }], older: 300 });
});

function threadOf(length: number, text: string, known?: Timeline, revisedSeqs: number[] = []) {
  const all = Array.from({ length }, (_, index) => ({ ...message(index + 1), text }));
  async function messages({ afterSeq, cursor = Infinity }) {
    const range = all.filter(({ seq }) => seq > afterSeq && seq < cursor);
    const items = range.slice(-100);
    return { items, nextCursor: range.length > 100 ? items[0].seq : null };
  }
  return { known: () => known, revisedSeqs, liveRuns: async () => [], messages };
}

test("a revision is read once, with all that is loaded after it", async () => {
  const latest = await readTimeline(threadOf(300, "old"));
  const loaded = withOlder(latest, 201, await threadOf(300, "old").messages({ afterSeq: 0, cursor: 201 }));
  const revised = await readTimeline(threadOf(300, "new", loaded, [150]));
  expect(revised.messages.map(({ text }) => text)).toEqual([...Array(49).fill("old"), ...Array(151).fill("new")]);
  expect(await readTimeline(threadOf(300, "newer", revised, [150]))).toEqual(revised);
});

test.each([
  [7, { first: 7, last: 106, detached: true }],
  [250, { first: 250, last: 300, detached: false }],
  [999, { first: 201, last: 300, detached: undefined }],
])("opening at message %i", async (seq, expected) => {
  const { messages, detached } = await readTimelineFrom(threadOf(300, ""), seq);
  expect({ first: messages[0].seq, last: messages.at(-1).seq, detached }).toEqual(expected);
});

test("an older page is added once", () => {
  const page = { items: [message(3), message(4)], nextCursor: 3 };
  const timeline = withOlder(withOlder(known, 5, page), 5, page);
  expect(timeline).toMatchObject({ messages: [{ seq: 3 }, { seq: 4 }, { seq: 5 }], older: 3 });
});

test("paging to the start and back keeps a bounded, unbroken stretch", async () => {
  const source = threadOf(3000, "");
  let timeline = await readTimeline(source);
  const seqs = () => timeline.messages.map(({ seq }) => seq);
  const from = (first: number, length: number) => Array.from({ length }, (_, index) => first + index);
  while (timeline.older) {
    const page = await source.messages({ afterSeq: 0, cursor: timeline.older });
    timeline = withOlder(trimmed(timeline, "end"), timeline.older, page);
  }
  expect(seqs()).toEqual(from(1, KEPT_MESSAGES + 100));
  while (timeline.detached) {
    const last = lastSeqOf(timeline);
    timeline = withNewer(trimmed(timeline, "start"), last, await source.messages(rangeFrom(last + 1)));
  }
  expect(seqs()).toEqual(from(3001 - KEPT_MESSAGES, KEPT_MESSAGES));
  expect(timeline.older).toBe(3001 - KEPT_MESSAGES);
});

test("news is left out of a stretch that lost its end while it was read", async () => {
  const states = [known, { ...known, detached: true }];
  const timeline = await readTimeline({ ...threadOf(9, ""), known: () => states.shift() });
  expect(timeline.messages).toEqual(known.messages);
});
