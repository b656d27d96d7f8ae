import type { Emphasis, Html, Root, RootContent } from "mdast";
import { findAndReplace } from "mdast-util-find-and-replace";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { toHast } from "mdast-util-to-hast";
import { gfm } from "micromark-extension-gfm";

const MENTION = /(?<![^\s(])@[a-z\d][\w-]*(?![\w/-])/gi;
const GFM = { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] };

function markMentions(root: Root): void {
  const mark = (value: string): Emphasis => ({
    type: "emphasis",
    children: [{ type: "text", value }],
    data: { hName: "span", hProperties: { className: ["mention"] } },
  });
  findAndReplace(root, [MENTION, mark], { ignore: ["blockquote", "link"] });
}

/** Shows link definitions as written: a block renders alone, so the link that needs one may be out of its reach. */
function showDefinitions(root: Root, source: string): void {
  root.children = root.children.flatMap((node): RootContent[] => {
    if (node.type !== "definition" && node.type !== "footnoteDefinition") return [node];
    const value = source.slice(node.position?.start.offset, node.position?.end.offset);
    return [node, { type: "paragraph", children: [{ type: "text", value }] }];
  });
}

/** The HTML tree of some Markdown. Raw HTML in it becomes the text that it is; addresses are not checked. */
export function parseMarkdown(source: string): ReturnType<typeof toHast> {
  const root = fromMarkdown(source, GFM);
  markMentions(root);
  showDefinitions(root, source);
  return toHast(root, { handlers: { html: (_state, { value }: Html) => ({ type: "text", value }) } });
}
