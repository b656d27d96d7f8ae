import { fromMarkdown } from "mdast-util-from-markdown";
import { visit } from "unist-util-visit";

// Not inside an email address, a URL or a package name such as @scope/name. Other scripts need no space around it.
const MENTION =
  /(?<![\p{Script=Latin}\w.+/@=\\-])@([a-z0-9](?:[\w-]{0,62}[a-z0-9])?)(?![\p{Script=Latin}\w/@]|[.-]\w)/giu;

// Only code matters here, and some of the other constructs take quadratic time on crafted text.
const CODE_ONLY = {
  disable: {
    null: [
      "attention",
      "blockQuote",
      "list",
      "labelStartLink",
      "labelStartImage",
      "htmlFlow",
      "htmlText",
      "characterEscape",
    ],
  },
};

/** The names that `text` mentions, lower-case and once each. Code and quoted lines mention nobody. */
export function mentionedNames(text: string): string[] {
  if (!text.includes("@")) return [];
  const names = new Set<string>();
  const unquoted = text.replace(/^[ \t]*>.*$/gm, "");
  visit(fromMarkdown(unquoted, { extensions: [CODE_ONLY] }), "text", ({ value }) => {
    for (const [, name = ""] of value.matchAll(MENTION)) names.add(name.toLowerCase());
  });
  return [...names];
}
