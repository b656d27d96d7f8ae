import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { CodeBlock } from "./code-block";
import { withoutEscapes } from "./escapes";

interface SyntaxNode {
  type: string;
  value?: string;
  position?: { start: { offset?: number }; end: { offset?: number } };
  children?: SyntaxNode[];
}

/** Shows link definitions as written: a block renders alone, so the link that needs one may be out of its reach. */
function remarkVisibleDefinitions(): (root: SyntaxNode, source: { toString(): string }) => void {
  return (root, source) => {
    root.children = root.children?.flatMap((node) => {
      if (node.type !== "definition" && node.type !== "footnoteDefinition") return node;
      const value = source.toString().slice(node.position?.start.offset, node.position?.end.offset);
      return [node, { type: "paragraph", children: [{ type: "text", value }] }];
    });
  };
}

function ExternalLink({ href, children }: { href?: string; children: ReactNode }): ReactNode {
  // An agent's relative link names a file on its device, which no page here can open.
  if (!href || !/^(https?|mailto):/i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

const PLUGINS = [remarkGfm, remarkVisibleDefinitions];
const COMPONENTS: Components = {
  a: ({ href, children }) => <ExternalLink href={href}>{children}</ExternalLink>,
  // Fetching an image would tell its host who read the message, and whatever an agent put in the address.
  img: ({ src, alt }) => (
    <ExternalLink href={typeof src === "string" ? src : undefined}>Image: {alt || "untitled"}</ExternalLink>
  ),
  input: ({ checked }) => <input type="checkbox" checked={checked} disabled aria-label={checked ? "Done" : "To do"} />,
  table: ({ children }) => (
    <div tabIndex={0} className="overflow-x-auto">
      <table>{children}</table>
    </div>
  ),
  pre: ({ node }) => {
    const code = node?.children[0];
    if (code?.type !== "element") return null;
    const [text] = code.children;
    const language = /language-([^,]+)/.exec(String(code.properties.className))?.[1];
    return <CodeBlock code={text?.type === "text" ? text.value.replace(/\n$/, "") : ""} language={language} />;
  },
};

/** Markdown from a person or an agent. Raw HTML in it is shown as the text that it is. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
        {withoutEscapes(text)}
      </ReactMarkdown>
    </div>
  );
});
