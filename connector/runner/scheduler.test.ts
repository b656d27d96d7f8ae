import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { Scheduler } from "./scheduler";

function enter(scheduler: Scheduler, folder: string, conversation?: string, more = {}) {
  const controller = new AbortController();
  const run = { admitted: undefined, reason: "", idle: false, held: false, abort: () => controller.abort() };
  const ticket = {
    id: crypto.randomUUID(),
    lenders: [],
    folder,
    conversation,
    signal: controller.signal,
    ...more,
    isHeld: () => run.held,
    isIdle: () => run.idle,
    explain: (reason) => (run.reason = reason),
  };
  void scheduler.enter(ticket).then((admitted) => (run.admitted = admitted));
  return Object.assign(run, { id: ticket.id, leave: () => scheduler.leave(ticket.id) });
}

test("of fifty runs a few start and the rest queue, in order", async () => {
  const scheduler = new Scheduler(() => 3);
  const runs = Array.from({ length: 50 }, (_, index) => enter(scheduler, `folder ${index}`));
  runs[3].abort();
  runs[0].leave();
  await tick();
  expect(runs.slice(0, 6).map((run) => run.admitted)).toEqual([true, true, true, false, true, undefined]);
  expect(runs[49].reason).toContain("3 at a time");
});

test("a run that waits for a person gives up its slot but keeps its folder", async () => {
  const scheduler = new Scheduler(() => 1);
  const first = enter(scheduler, "a");
  const sameFolder = enter(scheduler, "a");
  const elsewhere = enter(scheduler, "b");
  first.idle = true;
  scheduler.review();
  await tick();
  expect([sameFolder.admitted, elsewhere.admitted]).toEqual([undefined, true]);
  expect(sameFolder.reason).toContain("waiting for someone");
});

test("a conversation's turns keep their order even when the later one's folder is free", async () => {
  const scheduler = new Scheduler(() => 9);
  enter(scheduler, "a");
  const earlier = enter(scheduler, "a", "thread");
  const later = enter(scheduler, "b", "thread");
  await tick();
  expect([earlier.admitted, later.admitted]).toEqual([undefined, undefined]);
});

const sharing = { sharesFolder: true };

test("sharers overlap in a folder, but let in a run that wants it alone, and their own children past that one", async () => {
  const scheduler = new Scheduler(() => 9);
  const first = enter(scheduler, "a", undefined, sharing);
  const second = enter(scheduler, "a", undefined, sharing);
  const alone = enter(scheduler, "a", "thread");
  const third = enter(scheduler, "a", undefined, sharing);
  const child = enter(scheduler, "a", undefined, { ...sharing, lenders: [first.id] });
  await tick();
  expect([second, alone, third, child].map((run) => run.admitted)).toEqual([true, undefined, undefined, true]);
  for (const run of [child, first, second]) run.leave();
  await tick();
  expect([alone.admitted, third.admitted]).toEqual([true, undefined]);
});

test("a thousand calls are each looked at a few times, and do not keep another folder's run waiting", async () => {
  const scheduler = new Scheduler(() => 2);
  let looks = 0;
  const runs = Array.from({ length: 1000 }, () => enter(scheduler, "a", undefined, sharing));
  for (const run of runs) Object.defineProperty(run, "held", { get: () => ++looks < 0 });
  const other = enter(scheduler, "b");
  for (const run of runs.slice(0, 2)) run.leave();
  await tick();
  expect(other.admitted).toBe(true);
  for (const run of [other, ...runs.slice(2)]) run.leave();
  await tick();
  expect([runs.every((run) => run.admitted), looks < 3000]).toEqual([true, true]);
});
