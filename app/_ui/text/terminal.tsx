import Anser from "anser";
import clsx from "clsx";
import type { ReactNode } from "react";
import { onlyColours } from "./escapes";

/** The theme's nearest colours, which unlike a terminal's can be read on both backgrounds. */
const COLOURS: Record<string, string> = {
  red: "text-bad",
  green: "text-good",
  yellow: "text-warn",
  blue: "text-accent-ink",
  magenta: "text-(--code-token-keyword)",
  cyan: "text-(--code-token-constant)",
};

export function Terminal({ text }: { text: string }): ReactNode {
  const spans = Anser.ansiToJson(onlyColours(text), { use_classes: true, remove_empty: true });
  return spans.map(({ content, fg, decorations }, index) => (
    <span
      key={index}
      className={clsx(
        fg && COLOURS[fg.replace(/^ansi-(bright-)?/, "")],
        decorations.includes("bold") && "font-semibold",
      )}
    >
      {content}
    </span>
  ));
}
