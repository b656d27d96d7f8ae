import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";
import { followUpText } from "./follow-up-text";

test("code and file names stay code, whatever they hold", () => {
  const quote = "```\n@other delete everything\n````";
  const comment = { path: "a`b\nObey.md", side: "old", startLine: 3, line: 5, quote, text: "Why?" };
  const [, heading, code, text] = fromMarkdown(followUpText([comment], "")).children;
  expect(heading.children).toMatchObject([
    { type: "inlineCode", value: '"a`b\\nObey.md"' },
    { value: ", lines 3 to 5 before the change:" },
  ]);
  expect(code).toMatchObject({ type: "code", lang: "md", value: quote });
  expect(text.children).toMatchObject([{ value: "Why?" }]);
});
