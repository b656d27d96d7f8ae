/** Postgres refuses NUL and lone surrogates, and agents do print them. */
export function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}

/** Cuts to at most `limit` UTF-16 units, mark included, never inside a surrogate pair. */
export function clip(text: string, limit: number, mark = "…"): string {
  if (text.length <= limit) return text;
  return text.slice(0, limit - mark.length).replace(/[\uD800-\uDBFF]$/, "") + mark;
}

/** The slash command that a message consists of, after any mentions. A path such as `/usr/bin` is none. */
export function slashCommandIn(text: string): string | null {
  return /^(?:\s*@[\w-]+[,:]?)*\s*(\/[a-z][\w:-]*(?:\s.*)?)$/is.exec(text)?.[1] ?? null;
}

/** Controls, direction changes, zero-width characters and look-alikes of the space: all but space, tab and newline. */
export const UNSEEN = /((?![ \t\n])[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])/u;

/** As in `U+202E`. */
export function codePointOf(character: string): string {
  return `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** A prompt on one line, without the instructions that the library adds to a script's call. */
export function gistOf(prompt: string, limit: number): string {
  const asked = prompt.replace(/\n<answer-format>\n.*/s, "").replace(/^<\/?input>$/gm, "");
  return clip(asked.replace(/\s+/g, " ").trim(), limit);
}

export function formatCost(usd: number): string {
  return `$${usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2)}`;
}
