import { expect, test } from "vitest";
import { mentionedNames } from "./mentions";

test.each([
  ["@claude fix it", ["claude"]],
  ["Thanks, @Claude-Owner. And (@gemini), @claude-owner!", ["claude-owner", "gemini"]],
  ["**@claude**, and\n- @my_bot: hi", ["claude", "my_bot"]],
  ["请@claude看一下", ["claude"]],
  ["> @gemini said so\n@claude is that right?", ["claude"]],
  ["`@gemini` and ``a ` @gemini``", []],
  ["```js\n@gemini\n```\n@claude", ["claude"]],
  ["- step\n  ```\n  @gemini\n  ```", []],
  ["~~~\n@gemini", []],
  ["look:\n\n    @gemini", []],
  ["mail me@claude.example or é@claude", []],
  ["npm i @claude/sdk, https://example.com/@claude, @claude.example", []],
  ["\\@claude", []],
])("%j mentions %j", (text, names) => {
  expect(mentionedNames(text)).toEqual(names);
});
