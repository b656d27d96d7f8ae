import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Asks } from "./asks";
import { Watchdog } from "./watchdog";

const MINUTE = 60_000;
const call = { id: "build", kind: "execute", title: "make", paths: [] };

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("silence denies an approval, and a late answer changes nothing", async () => {
  const events = [];
  const asks = new Asks({ record: (event) => events.push(event) }, () => undefined);
  const answer = asks.put({ type: "approval", call, cwd: "/", reason: "" });
  vi.advanceTimersByTime(24 * 60 * MINUTE);
  asks.answer(events[0].id, { decision: "allow" });
  expect((await answer).decision).toBe("deny");
  expect(events.map(({ type, decision }) => [type, decision])).toEqual([
    ["approval", undefined],
    ["answer", "deny"],
  ]);
});

test.each([
  ["at the next check", () => vi.advanceTimersByTime(MINUTE)],
  ["even if an answer comes first", (allow) => allow()],
])("an approval that a laptop slept through is denied %s", async (_when, wake) => {
  const events = [];
  const asks = new Asks({ record: (event) => events.push(event) }, () => undefined);
  const answer = asks.put({ type: "approval", call, cwd: "/", reason: "" });
  // The clock moves, and no timer does.
  vi.setSystemTime(Date.now() + 25 * 60 * MINUTE);
  wake(() => asks.answer(events[0].id, { decision: "allow" }));
  expect(await answer).toEqual({ decision: "deny", note: "Nobody answered within 24 hours." });
});

test("a long quiet build is no stall, but an agent that only retries is", () => {
  const onStall = vi.fn();
  const watchdog = new Watchdog(onStall);
  watchdog.observe({ type: "tool_call", call });
  vi.advanceTimersByTime(120 * MINUTE);
  watchdog.observe({ type: "tool_result", callId: "build", ok: true, output: "" });
  vi.advanceTimersByTime(9 * MINUTE);
  expect(onStall).not.toHaveBeenCalled();
  watchdog.observe({ type: "notice", level: "warning", text: "Retrying" });
  vi.advanceTimersByTime(2 * MINUTE);
  expect(onStall).toHaveBeenCalledOnce();
});
