import type { Db } from "../../platform/database";

/** As in the SQL function `search_terms`. */
const MAX_TERM_CHARS = 64;
/** A shorter beginning would match most of the index. */
const MIN_PREFIX_CHARS = 3;

export interface ParsedQuery {
  tsquery: string;
  /** What to mark in a snippet. */
  words: string[];
}

/** The groups of pieces that belong together, such as those of a path. */
function chainsOf(pieces: string[]): string[][] {
  const chains = pieces.join(" ").trim().split(/ {2,}/);
  return chains.filter(Boolean).map((chain) => chain.split(" "));
}

/** Asking for a chain by its overlapping pairs keeps its pieces in order. Pieces hold no quote or backslash. */
function allOf(chains: string[][]): string {
  const terms = chains
    .flatMap((chain) => (chain.length === 1 ? chain : chain.slice(1).map((piece, i) => `${chain[i] ?? ""}${piece}`)))
    .map((term) => Array.from(term).slice(0, MAX_TERM_CHARS).join(""));
  const unfinished = (terms.at(-1)?.length ?? 0) >= MIN_PREFIX_CHARS;
  return terms.map((term) => `'${term}'`).join(" & ") + (unfinished ? ":*" : "");
}

/** Cuts the query with the functions that cut what is indexed. Undefined if it has no letter or digit. */
export async function parseQuery(db: Db, text: string): Promise<ParsedQuery | undefined> {
  const rows = await db.$queryRaw<{ pieces: string[] }[]>`
    SELECT DISTINCT search_pieces(form) AS pieces
    FROM search_fold(${text}) AS folded, unnest(ARRAY[folded, search_split_humps(folded)]) AS form`;
  const readings = rows.map(({ pieces }) => chainsOf(pieces));
  const words = readings[0]?.map((chain) => chain.join("")) ?? [];
  return words.length > 0 ? { words, tsquery: readings.map(allOf).join(" | ") } : undefined;
}
