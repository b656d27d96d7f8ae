import { structuredPatch } from "diff";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { moveCursor } from "./cursor";
import { parseHunks, sideBySide } from "./patch";
import { piecesOf } from "./pieces";
import { buildRows } from "./rows";

const file = (patch, more = {}) => ({ path: "a.ts", status: "modified", additions: 0, deletions: 0, patch, ...more });

test("every line has its number in each version, and the split layout keeps both in order", () => {
  const text = fc.array(fc.constantFrom("a", "b", "", "-- x", "++ y", "@@ -1 +1 @@", "\\ z", "c\r"), { maxLength: 30 });
  const property = fc.property(text, text, (before, after) => {
    const [oldText, newText] = [before, after].map((lines) => lines.map((line) => `${line}\n`).join(""));
    const patch = structuredPatch("", "", oldText, newText, "", "", { context: 2 })
      .hunks.map((h) => `@@ -${h.oldStart},${h.oldLines} +${h.newStart},${h.newLines} @@\n${h.lines.join("\n")}\n`)
      .join("");
    for (const hunk of parseHunks(patch)) {
      for (const [column, side, version] of [
        [0, "old", before],
        [1, "new", after],
      ]) {
        const lines = hunk.lines.filter((line) => line[side] !== undefined);
        expect(lines.map((line) => line.text)).toEqual(lines.map((line) => version[line[side] - 1]));
        expect(sideBySide(hunk).flatMap((pair) => pair[column] ?? [])).toEqual(lines);
      }
    }
  });
  fc.assert(property, { seed: 5 });
});

test("the words that changed are marked across tokens, unless the whole line did", () => {
  const [{ lines }] = parseHunks(
    "@@ -1,2 +1,2 @@\n-let a = one(1);\n-all of this\n+let a = two(1);\n+went()\n\\ No newline",
  );
  const marked = (line, ...tokens) =>
    piecesOf(
      line,
      tokens.map((content) => ({ content })),
    ).map(({ content, changed }) => (changed ? `[${content}]` : content));
  expect(marked(lines[0], "let a = o", "ne(1);")).toEqual(["let a = ", "[o]", "[ne]", "(1);"]);
  expect(marked(lines[2], lines[2].text)).toEqual(["let a = ", "[two]", "(1);"]);
  expect(marked(lines[3], "went()")).toEqual(["went()"]);
  expect(lines.map(({ unended }) => unended)).toEqual([undefined, undefined, undefined, true]);
});

test("a file says why it has no lines or too few, and the keys pass over hunk headers", () => {
  const files = [
    file("@@ -1,9 +1,9 @@\n-a\n", { cut: "size" }),
    file("", { cut: "binary" }),
    file("", { status: "renamed" }),
  ];
  const rows = buildRows(files, "unified", new Set());
  expect(rows.filter(({ type }) => type === "remark").map(({ text }) => text)).toEqual([
    expect.stringContaining("too large"),
    expect.stringContaining("binary"),
    expect.stringContaining("Renamed"),
  ]);
  expect(["j", "k", "n", "End", "x"].map((key) => moveCursor(rows, 0, key))).toEqual([2, 0, 4, 7, undefined]);
});
