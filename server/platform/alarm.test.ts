import { afterEach, expect, test, vi } from "vitest";
import { Alarm } from "./alarm";

afterEach(() => vi.useRealTimers());

test("a task never overlaps itself, and a stop waits for the one under way", async () => {
  vi.useFakeTimers();
  const steps = [];
  const alarm = new Alarm(async () => {
    steps.push("began");
    alarm.ringIn(10);
    await new Promise((resolve) => setTimeout(resolve, 100));
    steps.push("ended");
  }, expect.unreachable);
  alarm.ringIn(0);
  await vi.advanceTimersByTimeAsync(150);
  void alarm.stop().then(() => steps.push("stopped"));
  await vi.advanceTimersByTimeAsync(1000);
  expect(steps).toEqual(["began", "ended", "began", "ended", "stopped"]);
});
