import { useEffect, useState, type ReactNode } from "react";
import { CopyButton } from "../copy";

/** Code that is still arriving is coloured when it pauses for this long. */
const PAUSE_MS = 60;

export function CodeBlock({ code, language }: { code: string; language?: string }): ReactNode {
  const [coloured, setColoured] = useState<{ code: string; nodes: ReactNode }>();

  useEffect(() => {
    if (!language) return;
    const timer = setTimeout(() => {
      colour(code, language).then(
        (nodes) => setColoured({ code, nodes }),
        // The highlighter could not be fetched, and plain code reads well enough.
        () => undefined,
      );
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [code, language]);

  const start = coloured && code.startsWith(coloured.code) ? coloured : { code: "", nodes: null };
  return (
    <div className="flex items-start rounded-lg border bg-sunken">
      <pre tabIndex={0} className="min-w-0 flex-1 overflow-x-auto rounded-lg py-2.5 pl-3 text-xs leading-5">
        <code>
          {start.nodes}
          {code.slice(start.code.length)}
        </code>
      </pre>
      <div className="p-1.5">
        <CopyButton text={code} what="code" />
      </div>
    </div>
  );
}

async function colour(code: string, language: string): Promise<ReactNode> {
  const { highlight } = await import("./highlight");
  const lines = await highlight(code, language);
  if (!lines) return code;
  return lines.map((tokens, line) => [
    line > 0 && "\n",
    tokens.map(({ content, color, offset }) => (
      <span key={offset} style={{ color }}>
        {content}
      </span>
    )),
  ]);
}
