import type { Row } from "./rows";

const isStop = ({ type }: Row): boolean => type !== "hunk";
const isFile = ({ type }: Row): boolean => type === "file";

const MOVES: Record<string, [direction: 1 | -1, stopsAt: (row: Row) => boolean]> = {
  ArrowDown: [1, isStop],
  ArrowUp: [-1, isStop],
  j: [1, isStop],
  k: [-1, isStop],
  n: [1, isFile],
  p: [-1, isFile],
};

/** Where a key takes the cursor, or nothing for a key that does not move it. */
export function moveCursor(rows: Row[], from: number, key: string): number | undefined {
  if (key === "Home" || key === "End") return key === "Home" ? 0 : rows.length - 1;
  const move = MOVES[key];
  if (!move) return undefined;
  const [direction, stopsAt] = move;
  for (let index = from + direction, row; (row = rows[index]); index += direction) if (stopsAt(row)) return index;
  return from;
}
