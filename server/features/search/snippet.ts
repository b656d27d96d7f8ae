const BEFORE_CHARS = 24;
const SNIPPET_CHARS = 180;
/** What the index ignores inside a word: accents, and the signs that join the pieces of a name or a path. */
const IGNORED = String.raw`[\p{M}_./\\:-]{0,3}`;

export interface SnippetPart {
  text: string;
  match: boolean;
}

/** Words hold no ASCII sign, so nothing in them needs escaping. */
function patternOf(word: string): string {
  return Array.from(word.normalize("NFD")).join(IGNORED) + String.raw`\p{M}*`;
}

/** One line of `body` around the longest of `words`, cut where the words begin and end. */
export function snippetOf(body: string, words: string[]): SnippetPart[] {
  // Normalizing takes quadratic time on a long run of marks.
  const text = body
    .replace(/\p{M}{30,}/gu, "")
    .replace(/\s+/g, " ")
    .trim()
    .normalize("NFD");
  const patterns = words.toSorted((a, b) => b.length - a.length).map(patternOf);
  const near = Math.max(text.search(new RegExp(patterns[0] ?? "", "iu")) - BEFORE_CHARS, 0);
  const wordStart = near < BEFORE_CHARS ? 0 : text.lastIndexOf(" ", near) + 1;
  const start = near - wordStart < BEFORE_CHARS ? wordStart : near;
  const end = start + SNIPPET_CHARS;
  const cut = text.slice(start, end).replace(/^[\p{M}\p{Cs}]+|\p{Cs}$/gu, "");
  return `${start > 0 ? "…" : ""}${cut}${end < text.length ? "…" : ""}`
    .split(new RegExp(`(${patterns.join("|")})`, "iu"))
    .map((part, index) => ({ text: part.normalize("NFC"), match: index % 2 === 1 }))
    .filter((part) => part.text !== "");
}
