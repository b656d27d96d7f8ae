import { type Components, toJsxRuntime } from "hast-util-to-jsx-runtime";
import { Component, memo, type ReactNode } from "react";
import { Fragment, jsx, jsxs } from "react/jsx-runtime";
import { splitBlocks } from "../../_lib/blocks";
import { CodeBlock } from "./code-block";
import { withoutEscapes } from "./escapes";
import { parseMarkdown } from "./parse-markdown";

function ExternalLink({ href, children }: { href?: string; children: ReactNode }): ReactNode {
  // An agent's relative link names a file on its device, which no page here can open.
  if (!href || !/^(https?|mailto):/i.test(href)) return children;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

const COMPONENTS: Partial<Components> = {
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

function Parsed({ text }: { text: string }): ReactNode {
  return toJsxRuntime(parseMarkdown(text), { Fragment, jsx, jsxs, components: COMPONENTS, passNode: true });
}

/** Markdown nested deeply enough overflows the stack, and one such message must not take its thread down. */
class PlainOnError extends Component<{ text: string; children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    return this.state.failed ? <p>{this.props.text}</p> : this.props.children;
  }
}

/** One of `splitBlocks`' blocks. Raw HTML in it is shown as the text that it is. */
export const MarkdownBlock = memo(function MarkdownBlock({ text }: { text: string }): ReactNode {
  return (
    <div className="markdown">
      <PlainOnError text={text}>
        <Parsed text={withoutEscapes(text)} />
      </PlainOnError>
    </div>
  );
});

/** Markdown from a person or an agent. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div className="space-y-2">
      {splitBlocks(text).map((block, index) => (
        <MarkdownBlock key={index} text={block} />
      ))}
    </div>
  );
});
