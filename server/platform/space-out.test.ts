import { expect, onTestFinished, test, vi } from "vitest";
import { spaceOut } from "./space-out";

test("a call acts at once, a stream of them ever more rarely, and the last is not lost", () => {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  const acted: string[] = [];
  const call = spaceOut((key) => acted.push(`${key} ${Date.now()}`));
  for (let turn = 0; turn < 20; turn++) {
    call("busy");
    vi.advanceTimersByTime(100);
  }
  call("other");
  vi.advanceTimersByTime(58_000);
  call("busy");
  expect(acted).toEqual(["busy 0", "busy 250", "busy 750", "busy 1750", "other 2000", "busy 3750", "busy 60000"]);
});

test("many busy keys together act no more often than a few", () => {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  let actions = 0;
  const call = spaceOut(() => actions++);
  for (let turn = 0; turn < 100; turn++) {
    for (let key = 0; key < 50; key++) call(String(key));
    vi.advanceTimersByTime(100);
  }
  expect(actions).toBeLessThanOrEqual(2 * 50);
});
