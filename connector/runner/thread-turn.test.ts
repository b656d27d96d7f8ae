import { once } from "node:events";
import { expect, test } from "vitest";
import { ThreadTurn } from "./thread-turn";

test("a turn whose history does not come goes on without it, and says so", async () => {
  const thread = {
    key: "key",
    agentName: "bot",
    readHistory: (_query, signal) => once(new EventTarget(), "never", { signal }),
  };
  const context = { triggerSeq: 2, clearedAtSeq: 0, history: "shared", via: null, colleagues: [], files: [] };
  const request = {
    prompt: "the request",
    requester: { kind: "person", name: "Owner", handle: "owner" },
    thread: context,
  };
  const turn = new ThreadTurn({ load: () => undefined }, thread, request, "/");
  expect(await turn.prepare()).toEqual(["Going on without the thread's history. It took over 5 seconds."]);
  expect(turn.prompt({ remembers: false })).toMatch(
    /^[^<]*<request from="Owner \(owner\)">\nthe request\n<\/request>$/,
  );
});

test.each([
  ["a warm agent that has missed nothing", { remembers: true }, 3, []],
  ["a warm agent that has missed a message", { remembers: true }, 5, [{ before: 6, afterSeq: 3 }]],
  ["a warm agent whose server does not say", { remembers: true }, undefined, [{ before: 6, afterSeq: 3 }]],
  ["a new agent, which may have lost its conversation", undefined, 3, [{ before: 6 }]],
])("the history that is read for %s", async (_case, warm, lastOtherSeq, expected) => {
  const queries = [];
  const thread = { readHistory: async (query) => (queries.push(query), { items: [] }) };
  const stored = { cwd: "/", clearedAtSeq: 0, seenThrough: 3, requests: [] };
  const context = { triggerSeq: 6, lastOtherSeq, clearedAtSeq: 0, history: "shared", files: [] };
  await new ThreadTurn({ load: () => stored }, thread, { thread: context }, "/").prepare(warm);
  expect(queries).toEqual(expected);
});
