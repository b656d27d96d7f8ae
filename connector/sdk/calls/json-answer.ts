export type Verdict = { value: unknown; problem?: undefined } | { problem: string };

const THINKING = /^\s*<think(?:ing)?>[^]*?<\/think(?:ing)?>/;
const FENCED = /^[ \t]*```[\w-]*[ \t]*\r?\n([^]*?)\r?\n[ \t]*```[ \t]*\r?$/gm;
const MAX_STARTS = 20;

/** Where an object or array may begin: at the first bracket, or one that opens a paragraph. Never within broken JSON. */
function bracketed(text: string): string[] {
  const paragraphs = [...text.matchAll(/(?<=\n\r?\n|:\r?\n)[{[]/g)].map(({ index }) => index).slice(-MAX_STARTS);
  const starts = [...paragraphs.reverse(), text.search(/[{[]/)].filter((start) => start >= 0);
  return starts.map((start) => text.slice(start, text.lastIndexOf(text[start] === "{" ? "}" : "]") + 1));
}

/** The JSON in an answer: all of it, else its last fenced block, else what stands between brackets amid words. */
export function jsonIn(answer: string): { value: unknown } | undefined {
  const text = answer.replace(THINKING, "").trim();
  const fenced = [...text.matchAll(FENCED)].map(([, block = ""]) => block);
  for (const candidate of [text, ...fenced.reverse(), ...bracketed(text)]) {
    try {
      return { value: JSON.parse(candidate) };
    } catch {
      continue;
    }
  }
  return undefined;
}
