import { expect, test } from "vitest";
import { titleFrom } from "./title";

test.each([
  ["@claude, @gemini fix `parse()`\r\nplease", "fix parse()"],
  ["@claude\n\n## **Plan** the release", "Plan the release"],
  ["```ts\nlet a;\n```", "let a;"],
  ["Totals in cart.ts are off. Rounding?", "Totals in cart.ts are off"],
  ["@claude ", "New thread"],
  ["a".repeat(100), `${"a".repeat(79)}…`],
])("%j is titled %j", (message, title) => {
  expect(titleFrom(message)).toBe(title);
});
