import { expect, test } from "vitest";
import type { Message, Run } from "../api";
import { readTimeline, withOlder, type Timeline } from "./timeline";

const run = (id: string) => ({ id }) as Run;
const message = (seq: number, runId?: string) => ({ seq, run: runId ? run(runId) : null }) as Message;
const known: Timeline = { messages: [message(5)], older: 5, liveRuns: [run("a")] };

test("a run that ends between the two reads is shown once, as its message", async () => {
  const timeline = await readTimeline({
    known: () => known,
    liveRuns: async () => [run("c"), run("b"), run("a")],
    messages: async (afterSeq) => ({ items: [message(afterSeq + 1, "a")], nextCursor: null }),
  });
  expect(timeline).toEqual({ messages: [message(5), message(6, "a")], older: 5, liveRuns: [run("b"), run("c")] });
});

test("more news than one page leaves no hole", async () => {
  const timeline = await readTimeline({
    known: () => known,
    liveRuns: async () => [],
    messages: async () => ({ items: [message(300), message(301)], nextCursor: 300 }),
  });
  expect(timeline).toMatchObject({ messages: [{ seq: 300 }, { seq: 301 }], older: 300 });
});

test("an older page is added once", () => {
  const page = { items: [message(3), message(4)], nextCursor: 3 };
  const timeline = withOlder(withOlder(known, 5, page), 5, page);
  expect(timeline).toMatchObject({ messages: [{ seq: 3 }, { seq: 4 }, { seq: 5 }], older: 3 });
});
