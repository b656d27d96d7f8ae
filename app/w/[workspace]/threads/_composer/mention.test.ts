import { expect, test } from "vitest";
import { completeMention, mentionAt } from "./mention";

test("a mention is found at the caret, in any case, but not in an email address", () => {
  expect(mentionAt("ask @Cla about it", 8)).toEqual({ start: 4, query: "cla" });
  expect(mentionAt("@", 1)).toEqual({ start: 0, query: "" });
  expect(mentionAt("me@example", 10)).toBeUndefined();
  expect(mentionAt("@claude hi", 10)).toBeUndefined();
});

test("completing replaces the whole word and leaves one space", () => {
  expect(completeMention("ask @clx about it", 4, "claude")).toEqual({ text: "ask @claude about it", caret: 12 });
});
