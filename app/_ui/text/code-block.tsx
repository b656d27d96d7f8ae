import { startTransition, useEffect, useState, type ReactNode } from "react";
import { CopyButton } from "../copy";
import { colour } from "./colour";
import type { Token } from "./colour.worker";

/** Code that is still arriving is coloured when it pauses for this long. */
const PAUSE_MS = 60;

export function CodeBlock({ code, language }: { code: string; language?: string }): ReactNode {
  const [coloured, setColoured] = useState<{ code: string; nodes: ReactNode }>();

  useEffect(() => {
    if (!language) return;
    const timer = setTimeout(() => {
      void colour({ code, language }).then(
        (lines) => lines && startTransition(() => setColoured({ code, nodes: lines.map(drawLine) })),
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

function drawLine(tokens: Token[], line: number): ReactNode {
  const spans = tokens.map(({ content, color }, index) => (
    <span key={index} style={{ color }}>
      {content}
    </span>
  ));
  return [line > 0 && "\n", spans];
}
