export type Verdict = { value: unknown; problem?: undefined } | { problem: string };

const THINKING = /^\s*<think(?:ing)?>[^]*?<\/think(?:ing)?>/;
const FENCED = /^[ \t]*```([\w-]*)[ \t]*\r?\n([^]*?)\r?\n[ \t]*```[ \t]*\r?$/gm;
const FOOTNOTE = /^\[\d+\]$/;
const MAX_STARTS = 20;

const through = (text: string, start: number): string =>
  text.slice(start, text.lastIndexOf(text[start] === "{" ? "}" : "]") + 1);

/** The objects and arrays that open a paragraph, last first. Never one within broken JSON. */
function paragraphsIn(text: string): string[] {
  const starts = [...text.matchAll(/(?<=\n\r?\n|:\r?\n)[{[]/g)].map(({ index }) => index).slice(-MAX_STARTS);
  return starts.reverse().map((start) => through(text, start));
}

/** Where the answer may stand amid words. A draft that came before it is none of these, even if the answer is broken. */
function candidatesIn(text: string): string[] {
  const fence = [...text.matchAll(FENCED)].findLast(
    ([, language = "", block = ""]) =>
      /^json/i.test(language) || (language === "" && /^\s*([{["]|(-?[\d.]+|true|false|null)\s*$)/.test(block)),
  );
  if (fence) {
    const rest = text.slice(fence.index + fence[0].length);
    const final = /[}\]]$/.test(rest) ? paragraphsIn(rest).filter((value) => !FOOTNOTE.test(value)) : [];
    return final.length > 0 ? final : [fence[2] ?? ""];
  }
  const first = through(text, text.search(/[{[]/));
  return [...paragraphsIn(text), ...(FOOTNOTE.test(first) && !text.endsWith(first) ? [] : [first])];
}

/** The JSON in an answer: all of it, else its last fenced block or what follows that, else what stands amid words. */
export function jsonIn(answer: string): { value: unknown } | undefined {
  const text = answer.replace(THINKING, "").trim();
  for (const candidate of [text, ...candidatesIn(text)]) {
    try {
      return { value: JSON.parse(candidate) };
    } catch {
      continue;
    }
  }
  return undefined;
}
