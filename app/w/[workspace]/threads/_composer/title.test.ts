import { expect, test } from "vitest";
import { titleFrom } from "./title";

test.each([
  ["@claude, @gemini fix `parse()`\r\nplease", "fix parse()"],
  ["@claude\n\n## **Plan** the release", "Plan the release"],
  ["```ts\nlet a;\n```", "let a;"],
  ["@claude ", "New thread"],
  ["a".repeat(100), `${"a".repeat(59)}…`],
])("%j is titled %j", (message, title) => {
  expect(titleFrom(message)).toBe(title);
});
