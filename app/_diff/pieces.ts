import { diffWordsWithSpace } from "diff";
import type { Token } from "../_ui/text/colour.worker";
import type { Line } from "./patch";

/** Beyond these, two lines are too unlike for their differences to help. */
const MAX_EDITS = 40;
const MIN_SHARED = 0.4;
/** Changes with only a space or a sign between them read better as one. */
const MAX_GAP = 2;

export interface Piece extends Token {
  changed: boolean;
}

/** The stretches of a line, as `[from, to)`, in which it differs from its partner. */
function changedRanges({ text, partner, sign }: Line): [number, number][] {
  if (!partner) return [];
  const [before, after] = sign === "-" ? [text, partner.text] : [partner.text, text];
  const parts = diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS }) ?? [];
  const ranges: [number, number][] = [];
  let [offset, shared] = [0, 0];
  for (const { value, added, removed } of parts) {
    if (sign === "-" ? added : removed) continue;
    const last = ranges.at(-1);
    if (!added && !removed) shared += value.trim().length;
    else if (last && offset - last[1] <= MAX_GAP) last[1] = offset + value.length;
    else ranges.push([offset, offset + value.length]);
    offset += value.length;
  }
  return shared >= (MIN_SHARED * (before.trim().length + after.trim().length)) / 2 ? ranges : [];
}

/** The line's tokens, cut where the words that changed begin and end. */
export function piecesOf(line: Line, tokens: Token[]): Piece[] {
  const edges = changedRanges(line).flat();
  const pieces: Piece[] = [];
  let [offset, passed] = [0, 0];
  for (const { content, color } of tokens) {
    for (let rest = content; rest !== "";) {
      while ((edges[passed] ?? Infinity) <= offset) passed++;
      const piece = rest.slice(0, (edges[passed] ?? Infinity) - offset);
      pieces.push({ content: piece, color, changed: passed % 2 === 1 });
      offset += piece.length;
      rest = rest.slice(piece.length);
    }
  }
  return pieces;
}
