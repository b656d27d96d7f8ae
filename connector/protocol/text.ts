/** Postgres refuses NUL and lone surrogates, and agents do print them. */
export function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

/** Cuts to at most `limit` UTF-16 units, mark included, never inside a surrogate pair. */
export function clip(text: string, limit: number, mark = "…"): string {
  if (text.length <= limit) return text;
  return text.slice(0, limit - mark.length).replace(/[\uD800-\uDBFF]$/, "") + mark;
}
