import { expect, test } from "vitest";
import { treeRows } from "./tree-rows";

const run = (id, parentId, costUsd, status = "completed") => ({ id, parentId, costUsd, status, inputTokens: 10 });
const runs = [run("a", "root", 1), run("b", "root", null), run("a1", "a", 2, "failed"), run("a2", "a", 4)];
const shown = (view) => treeRows("root", runs, view).rows.map(({ run, depth, costUsd }) => [run.id, depth, costUsd]);

test("children follow their parent, whose cost includes theirs", () => {
  expect(shown({ folded: new Set() })).toEqual([
    ["a", 0, 7],
    ["a1", 1, 2],
    ["a2", 1, 4],
    ["b", 0, 0],
  ]);
});

test("folding and filtering hide rows, never the way to a match, and change no total", () => {
  expect(shown({ folded: new Set(["a"]) })).toEqual([
    ["a", 0, 7],
    ["b", 0, 0],
  ]);
  expect(shown({ folded: new Set(), status: "failed" })).toEqual([
    ["a", 0, 7],
    ["a1", 1, 2],
  ]);
  expect(treeRows("root", runs, { folded: new Set(["a"]), status: "failed" })).toMatchObject({
    costUsd: 7,
    tokens: 40,
  });
});
