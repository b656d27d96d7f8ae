/** Colouring takes about a millisecond a line, so it is done for this many at a time, as they come into view. */
const PASSAGE_LINES = 60;
const HUNK_HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@/;

export type Side = "old" | "new";

export interface Line {
  sign: " " | "+" | "-";
  text: string;
  /** Its number before the change and after it. */
  old?: number;
  new?: number;
  /** The file ends here, with no newline. */
  unended?: boolean;
  /** The line that replaced this one, or that this one replaced. */
  partner?: Line;
  /** The neighbours that it is coloured with. */
  passage: Line[];
}

export interface Hunk {
  header: string;
  lines: Line[];
}

/** Reads one file's unified patch. The headers' counts are not checked, since a patch may be cut short. */
export function parseHunks(patch: string): Hunk[] {
  const hunks: Hunk[] = [];
  let next = { old: 0, new: 0 };
  let passage: Line[] = [];
  for (const raw of patch.split("\n")) {
    const header = HUNK_HEADER.exec(raw);
    const lines = hunks.at(-1)?.lines;
    const [sign, last] = [raw.charAt(0), lines?.at(-1)];
    if (header) {
      hunks.push({ header: raw, lines: [] });
      next = { old: Number(header[1]), new: Number(header[2]) };
      passage = [];
    } else if (sign === "\\" && last) {
      last.unended = true;
    } else if (lines && (sign === " " || sign === "+" || sign === "-")) {
      if (passage.length === PASSAGE_LINES) passage = [];
      const line: Line = { sign, text: raw.slice(1), passage };
      if (sign !== "+") line.old = next.old++;
      if (sign !== "-") line.new = next.new++;
      lines.push(line);
      passage.push(line);
    }
  }
  for (const [before, after] of hunks.flatMap(sideBySide)) {
    if (before && after && before !== after) [before.partner, after.partner] = [after, before];
  }
  return hunks;
}

/** Each removed line beside the one that was added in its place. An unchanged line is on both sides. */
export function sideBySide({ lines }: Hunk): [Line | undefined, Line | undefined][] {
  const pairs: [Line | undefined, Line | undefined][] = [];
  let unmatched = 0;
  for (const line of lines) {
    const waiting = pairs[unmatched];
    if (line.sign === "-") pairs.push([line, undefined]);
    else if (line.sign === " ") unmatched = pairs.push([line, line]);
    else if (waiting) [waiting[1], unmatched] = [line, unmatched + 1];
    else unmatched = pairs.push([undefined, line]);
  }
  return pairs;
}

/** Where a comment on the line belongs: in the file as it is now, unless the line is gone from it. */
export function placeOf(line: Line): { side: Side; line: number } {
  return line.new === undefined ? { side: "old", line: line.old ?? 0 } : { side: "new", line: line.new };
}
