import type { Emphasis, Root, RootContent } from "mdast";
import { findAndReplace } from "mdast-util-find-and-replace";

const MENTION = /(?<![^\s(])@[a-z\d][\w-]*(?![\w/-])/gi;

export function remarkMentions(): (root: Root) => void {
  const mark = (value: string): Emphasis => ({
    type: "emphasis",
    children: [{ type: "text", value }],
    data: { hName: "span", hProperties: { className: ["mention"] } },
  });
  return (root) => findAndReplace(root, [MENTION, mark], { ignore: ["blockquote", "link"] });
}

/** Shows link definitions as written: a block renders alone, so the link that needs one may be out of its reach. */
export function remarkVisibleDefinitions(): (root: Root, source: { toString(): string }) => void {
  return (root, source) => {
    root.children = root.children.flatMap((node): RootContent[] => {
      if (node.type !== "definition" && node.type !== "footnoteDefinition") return [node];
      const value = source.toString().slice(node.position?.start.offset, node.position?.end.offset);
      return [node, { type: "paragraph", children: [{ type: "text", value }] }];
    });
  };
}
