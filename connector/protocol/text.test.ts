import { expect, test } from "vitest";
import { gistOf } from "./text";

test("a prompt's gist keeps the task and its input, on one line and within the limit", () => {
  const prompt = 'Is this\nurgent?\n\n<input>\n{"id":3}\n</input>\n\n<answer-format>\nJSON only.\n</answer-format>';
  expect(gistOf(prompt, 100)).toBe('Is this urgent? {"id":3}');
  expect(gistOf(prompt, 8)).toBe("Is this…");
});
