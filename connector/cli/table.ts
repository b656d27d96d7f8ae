import stringWidth from "fast-string-width";
import { wrapAnsi } from "fast-wrap-ansi";
import { colors } from "../jobs/terminal-text";

const GAP = "  ";
/** No column is squeezed below this, even if the table then overflows. */
const MIN_WIDTH = 12;

interface Layout {
  /** Of the terminal. Into a pipe, every row stays whole and on one line. */
  columns?: number;
  /** Cuts a cell that does not fit, instead of wrapping it. */
  cut?: boolean;
}

/** Takes what is too much from the widest columns. */
function fitted(natural: number[], columns: number): number[] {
  const total = (cap: number): number => natural.reduce((sum, width) => sum + Math.min(width, cap) + GAP.length, 0);
  let cap = Math.min(columns, Math.max(...natural));
  while (cap > MIN_WIDTH && total(cap) - GAP.length > columns) cap--;
  return natural.map((width) => Math.min(width, cap));
}

function linesOf(cell: string, width: number, cut: boolean): string[] {
  if (stringWidth(cell) <= width) return [cell];
  if (!cut) return wrapAnsi(cell, width, { hard: true }).split("\n");
  return [`${wrapAnsi(cell, width - 1, { hard: true, wordWrap: false }).split("\n")[0] ?? ""}…`];
}

export function table(
  header: string[],
  rows: string[][],
  { columns = process.stdout.isTTY ? process.stdout.columns : 0, cut = false }: Layout = {},
): string {
  const all = [header.map((title) => colors.dim(title.toUpperCase())), ...rows];
  const natural = header.map((_, at) => all.reduce((width, row) => Math.max(width, stringWidth(row[at] ?? "")), 0));
  const widths = columns > 0 ? fitted(natural, columns) : natural;
  const padded = (text: string, width: number): string => text + " ".repeat(Math.max(0, width - stringWidth(text)));
  return all
    .flatMap((row) => {
      const cells = widths.map((width, at) => ({ width, lines: linesOf(row[at] ?? "", width, cut) }));
      return Array.from({ length: Math.max(...cells.map(({ lines }) => lines.length)) }, (_, line) =>
        cells.map(({ width, lines }) => padded(lines[line] ?? "", width)).join(GAP),
      );
    })
    .map((line) => line.trimEnd())
    .join("\n");
}
