import { memo, useState, type ReactNode } from "react";
import { plural } from "../_lib/format";
import { Exact } from "../_ui/text/exact";
import type { Line } from "./patch";
import { piecesOf } from "./pieces";
import { shownText, useTokens } from "./use-tokens";

const FOLDED_CHARS = 2000;
const CHANGED = { "+": "rounded-xs bg-added-word", "-": "rounded-xs bg-removed-word", " ": undefined };
const REMARK = "ml-2 rounded-sm bg-active px-1 font-sans whitespace-nowrap text-soft select-none";

/** One line of a diff: coloured, with the words that changed marked and nothing invisible in it. */
export const Code = memo(function Code({ line, path }: { line: Line; path: string }): ReactNode {
  const [whole, setWhole] = useState(false);
  const tokens = useTokens(line, path);
  const text = shownText(line);
  const folded = !whole && text.length > FOLDED_CHARS;
  const pieces = piecesOf(
    line,
    tokens && !folded ? tokens : [{ content: folded ? text.slice(0, FOLDED_CHARS) : text }],
  );

  return (
    <code className="min-w-0 flex-1 pr-3 wrap-anywhere whitespace-pre-wrap [tab-size:4]">
      {pieces.map(({ content, color, changed }, index) => (
        // A colour would be hard to read on the stronger tint.
        <span key={index} className={changed ? CHANGED[line.sign] : undefined} style={changed ? undefined : { color }}>
          <Exact text={content} />
        </span>
      ))}
      {folded && (
        <button type="button" className={REMARK} onClick={() => setWhole(true)}>
          Show {plural(text.length - FOLDED_CHARS, "more character")}
        </button>
      )}
      {line.unended && <span className={REMARK}>No newline at the end</span>}
    </code>
  );
});
