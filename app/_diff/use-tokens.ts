import { useEffect, useState } from "react";
import { colour } from "../_ui/text/colour";
import type { Token } from "../_ui/text/colour.worker";
import type { Line } from "./patch";

/** Lines that a fast scroll passes in less time are not coloured. */
const PAUSE_MS = 40;

const begun = new WeakMap<Line[], Promise<void>>();
const coloured = new WeakMap<Line, Token[]>();

/** A carriage return that ends a line is part of its ending. It shows only where it came or went. */
export function shownText({ text, partner }: Line): string {
  return partner && !partner.text.endsWith("\r") ? text : text.replace(/\r$/, "");
}

async function colourPassage(passage: Line[], path: string): Promise<void> {
  const language = path.split(/[./]/).at(-1) ?? "";
  // Each version is read alone, since the two mixed are no program.
  for (const absent of passage.some(({ sign }) => sign === "-") ? ["+", "-"] : ["-"]) {
    const lines = passage.filter(({ sign }) => sign !== absent);
    const tokens = await colour({ code: lines.map(shownText).join("\n"), language });
    lines.forEach((line, index) => {
      const found = tokens?.[index];
      // What is under review must be shown to the letter, whatever the highlighter made of it.
      if (found?.map(({ content }) => content).join("") === shownText(line)) coloured.set(line, found);
    });
  }
}

/** The line as plain text at first, and in colour once it has been in view for a moment. */
export function useTokens(line: Line, path: string): Token[] | undefined {
  const [, setReady] = useState<Line>();
  const tokens = coloured.get(line);
  useEffect(() => {
    if (tokens) return;
    const timer = setTimeout(() => {
      const work = begun.get(line.passage) ?? colourPassage(line.passage, path);
      begun.set(line.passage, work);
      void work.then(() => setReady(line));
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [line, path, tokens]);
  return tokens;
}
