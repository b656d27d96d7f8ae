import pLimit from "p-limit";
import * as z from "zod";
import { line } from "../../protocol";
import { checked } from "../input";
import type { Attempt } from "./calls";
import { Code } from "./step";
import type { MapOptions } from "./types";

const REPORT_EVERY_MS = 250;

const Batch = z.strictObject({
  items: z.custom((items) => typeof items === "object" && items !== null && Symbol.iterator in items, "must be a list"),
  each: Code,
  concurrency: z.int().positive().default(4),
  label: line(200).optional(),
});

export async function map<Item, Value>(
  { run, ids, checkLive }: Attempt,
  items: Iterable<Item>,
  each: (item: Item, index: number) => Value | Promise<Value>,
  options: MapOptions = {},
): Promise<Value[]> {
  const { concurrency, label } = checked(Batch, { ...options, items, each });
  // By its value, not its place, so that a list which has grown or been shuffled still replays.
  const scopes = [...items].map((item) => ({ id: ids.next(ids.of("item", label, item)), item }));

  const progress = { id: ids.next(ids.of("map", label)), label: label ?? "Items", done: 0, total: scopes.length };
  // One within each item of another would fill the page.
  const isShown = label !== undefined || ids.scope === undefined;
  let reported: number | undefined;
  function report(): void {
    if (isShown && reported !== progress.done) run.record({ type: "progress", ...progress });
    reported = progress.done;
  }
  report();
  const reporting = setInterval(report, REPORT_EVERY_MS).unref();

  const errors: unknown[] = [];
  const values: Value[] = [];
  await pLimit(concurrency).map(scopes, async (scope, index) => {
    if (errors.length > 0) return;
    try {
      checkLive();
      values[index] = await ids.within(scope, () => each(scope.item, index));
      progress.done++;
    } catch (error) {
      errors.push(error);
    }
  });
  clearInterval(reporting);
  report();
  if (errors.length > 0) throw errors[0];
  return values;
}
