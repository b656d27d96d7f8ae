import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { Scheduler } from "./scheduler";

function enter(scheduler: Scheduler, folder: string, conversation?: string) {
  const controller = new AbortController();
  const run = { admitted: undefined, reason: "", idle: false, held: false, abort: () => controller.abort() };
  const ticket = {
    ...{ id: crypto.randomUUID(), lenders: [], folder, conversation, signal: controller.signal },
    isHeld: () => run.held,
    isIdle: () => run.idle,
    explain: (reason) => (run.reason = reason),
  };
  void scheduler.enter(ticket).then((admitted) => (run.admitted = admitted));
  return Object.assign(run, { leave: () => scheduler.leave(ticket.id) });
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
  const [first, sameFolder, elsewhere] = [enter(scheduler, "a"), enter(scheduler, "a"), enter(scheduler, "b")];
  first.idle = true;
  scheduler.review();
  await tick();
  expect([sameFolder.admitted, elsewhere.admitted]).toEqual([undefined, true]);
  expect(sameFolder.reason).toContain("waiting for someone");
});

test("a conversation's turns keep their order even when the later one's folder is free", async () => {
  const scheduler = new Scheduler(() => 9);
  enter(scheduler, "a");
  const [earlier, later] = [enter(scheduler, "a", "thread"), enter(scheduler, "b", "thread")];
  await tick();
  expect([earlier.admitted, later.admitted]).toEqual([undefined, undefined]);
});
