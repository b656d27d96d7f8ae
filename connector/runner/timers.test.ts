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
