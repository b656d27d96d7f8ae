import type { RunEvent } from "@muster/connector/protocol";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { KEPT_ITEMS, KEPT_RUNS, RunStore } from "./run-store";

const EVENTS: RunEvent[] = Array.from({ length: 40 }, (_, index) => ({ type: "text", at: 0, text: `${index + 1} ` }));
const WHOLE = EVENTS.map((_, index) => `${index + 1} `).join("");

const batch = (firstSeq: number, count: number) => ({
  runId: "run",
  firstSeq,
  events: EVENTS.slice(firstSeq - 1, firstSeq - 1 + count),
});
const settle = () => new Promise((resolve) => setImmediate(resolve));

function watched() {
  const frames: (() => void)[] = [];
  const read = vi.fn(async (_runId: string, afterSeq: number) => batch(afterSeq + 1, 7));
  const store = new RunStore({ read, nextFrame: (callback) => frames.push(callback) });
  const render = vi.fn();
  store.view("run").subscribe(render);
  const draw = () => {
    for (const frame of frames.splice(0)) frame();
    return store
      .view("run")
      .get()
      .items.map((item) => ("text" in item ? item.text : ""))
      .join("");
  };
  return { store, read, render, draw };
}

test("lost, repeated and reordered batches still give every event once and in order", async () => {
  const arrival = fc.tuple(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 9 }), fc.boolean());
  await fc.assert(
    fc.asyncProperty(fc.array(arrival), async (arrivals) => {
      const { store, draw } = watched();
      for (const [firstSeq, count, pause] of arrivals) {
        store.receive(batch(firstSeq, count));
        if (pause) await Promise.resolve();
        expect(WHOLE.startsWith(draw())).toBe(true);
      }
      void store.catchUp("run", 40);
      await settle();
      expect(draw()).toBe(WHOLE);
    }),
    { seed: 1 },
  );
});

test("an unbroken stream reads nothing and renders once per frame", () => {
  const { store, read, render, draw } = watched();
  for (let seq = 1; seq <= 40; seq++) store.receive(batch(seq, 1));
  expect(draw()).toBe(WHOLE);
  expect(render).toHaveBeenCalledOnce();
  expect(read).not.toHaveBeenCalled();
});

test("batches that come while a gap is read are not read again", async () => {
  const { store, read, draw } = watched();
  store.receive(batch(5, 3));
  store.receive(batch(8, 33));
  await settle();
  expect(draw()).toBe(WHOLE);
  expect(read).toHaveBeenCalledOnce();
});

test("a failed read is made up for by the next heartbeat", async () => {
  const { store, read, draw } = watched();
  read.mockRejectedValueOnce(new Error("offline"));
  await store.catchUp("run", 40);
  expect(draw()).toBe("");
  await store.catchUp("run", 40);
  expect(draw()).toBe(WHOLE);
});

test("runs that nobody looks at are neither read nor kept for ever", async () => {
  const { store, read } = watched();
  const [seen, unseen] = [store.view("run"), store.view("other")];
  for (let index = 0; index < KEPT_RUNS; index++) await store.catchUp(`run ${index}`, 5);
  expect(read).not.toHaveBeenCalled();
  expect(store.view("run")).toBe(seen);
  expect(store.view("other")).not.toBe(unseen);
});

test("a long run is whole only while that is asked for", async () => {
  const { store, read, draw } = watched();
  const events = Array.from({ length: KEPT_ITEMS + 1 }, () => ({ type: "notice", at: 0, level: "info", text: "." }));
  read.mockResolvedValue({ firstSeq: 1, events });
  await store.catchUp("run", events.length);
  expect(draw()).toHaveLength(KEPT_ITEMS);
  const letGo = store.keepWhole("run");
  await settle();
  expect(draw()).toHaveLength(KEPT_ITEMS + 1);
  letGo();
  expect(draw()).toHaveLength(KEPT_ITEMS);
});
