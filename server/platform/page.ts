export interface Page<Item, Cursor = string> {
  items: Item[];
  nextCursor: Cursor | null;
}

/** `rows` were read with `take: limit + 1`; the extra one only shows that there is more. */
export function toPage<Item, Cursor>(
  rows: Item[],
  limit: number,
  cursorOf: (item: Item) => Cursor,
): Page<Item, Cursor> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, nextCursor: rows.length > limit && last ? cursorOf(last) : null };
}

export function wholeList<Item>(items: Item[]): Page<Item> {
  return { items, nextCursor: null };
}

/** A place in a list that is ordered by time, then id, newest first. */
export interface TimeCursor {
  at: Date;
  id: string;
}

export function timeCursor(at: Date, id: string): string {
  return `${at.toISOString()}_${id}`;
}

export function olderThan(field: string, cursor: TimeCursor | null | undefined): object {
  if (!cursor) return {};
  return { [field]: { lte: cursor.at }, NOT: { [field]: cursor.at, id: { gte: cursor.id } } };
}
