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
