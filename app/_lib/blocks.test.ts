import * as fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_BLOCK_CHARS, splitBlocks } from "./blocks";

test("cuts between paragraphs, but not inside code or a list item", () => {
  const blocks = ["One\n\n", "````md\n```\n\nstill code\n````\n\n", "- item\n\n  more of it\n\n", "End"];
  expect(splitBlocks(blocks.join(""))).toEqual(blocks);
});

test("an endless paragraph is cut between words and loses nothing", () => {
  const text = Array.from({ length: 10_000 }, (_, index) => `word${index} `).join("");
  const blocks = splitBlocks(text);
  expect(blocks.join("")).toBe(text);
  expect(blocks.every((block) => block.length <= 2 * MAX_BLOCK_CHARS + 2 && block.endsWith(" "))).toBe(true);
});

test("endless code stays code in every block", () => {
  const blocks = splitBlocks("```ts\n" + "let a = 1;\n".repeat(5000));
  expect(blocks.length).toBeGreaterThan(1);
  expect(blocks.every((block) => block.startsWith("```ts\n"))).toBe(true);
});

test("streaming gives the same blocks as the whole text", () => {
  const chunk = fc.constantFrom("a", " ", "\n", "\n\n", "\r\n", "```", "`", "~~~", "- ", "  ", "|");
  fc.assert(
    fc.property(fc.array(chunk, { maxLength: 60, size: "max" }), (chunks) => {
      const blocks: string[] = [];
      for (const text of chunks) blocks.push(...splitBlocks((blocks.pop() ?? "") + text));
      expect(blocks).toEqual(splitBlocks(chunks.join("")));
    }),
    { seed: 1, numRuns: 500 },
  );
});
