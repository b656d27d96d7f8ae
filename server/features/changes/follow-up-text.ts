import type { LineComment } from "./schema";

/** A run of backticks that `text` cannot close. */
function fenceFor(text: string, atLeast: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(atLeast, longest + 1));
}

function inlineCode(text: string): string {
  const fence = fenceFor(text, 1);
  return fence.length > 1 ? `${fence} ${text} ${fence}` : `${fence}${text}${fence}`;
}

function describe({ path, side, line, startLine = line, quote, text }: LineComment): string {
  // A file's name can hold a line break, and what follows one would read as the reviewer's own words.
  const name = inlineCode(/\p{Cc}/u.test(path) ? JSON.stringify(path) : path);
  const lines = startLine === line ? `line ${line}` : `lines ${startLine} to ${line}`;
  const fence = fenceFor(quote, 3);
  const language = /\.(\w+)$/.exec(path)?.[1] ?? "";
  const heading = `${name}, ${lines}${side === "old" ? " before the change" : ""}:`;
  return `${heading}\n\n${fence}${language}\n${quote}\n${fence}\n\n${text}`;
}

/** One message in Markdown, which both the agent and the thread's readers get. */
export function followUpText(comments: LineComment[], note: string): string {
  const opening = `Please address ${comments.length === 1 ? "this review comment" : "these review comments"}.`;
  return [opening, ...comments.map(describe), ...(note ? ["On the whole:", note] : [])].join("\n\n");
}
