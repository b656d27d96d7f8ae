import type { FileEdit } from "@muster/connector/protocol";
import { structuredPatch } from "diff";

/** Finding the shortest diff of unlike texts takes quadratic time. */
const MAX_EDIT_LENGTH = 1000;

export interface DiffLine {
  /** As in a unified diff, with `@` between hunks. */
  sign: string;
  text: string;
}

export function diffLines({ oldText, newText }: FileEdit): DiffLine[] {
  // An edit is often a fragment of its file, so a missing last newline says nothing.
  const [before, after] = [ended(oldText ?? ""), ended(newText)];
  const patch = structuredPatch("", "", before, after, "", "", { context: 3, maxEditLength: MAX_EDIT_LENGTH });
  if (!patch) return [...signed("-", before), ...signed("+", after)];

  return patch.hunks
    .flatMap((hunk, index) => (index === 0 ? hunk.lines : ["@⋯", ...hunk.lines]))
    .map((line) => ({ sign: line.charAt(0), text: line.slice(1) }));
}

function ended(text: string): string {
  return text === "" || text.endsWith("\n") ? text : `${text}\n`;
}

function signed(sign: string, text: string): DiffLine[] {
  return text
    .split("\n")
    .slice(0, -1)
    .map((line) => ({ sign, text: line }));
}
