import { diffArrays } from "diff";
import type { Checkout } from "./checkout";
import type { Entry } from "./trees";

/** Comparing more would keep the daemon from its other work. */
const MAX_CHANGED_LINES = 3000;

/** Replaces the lines from `start` up to `end`. */
interface Edit {
  start: number;
  end: number;
  lines: string[];
}

function editsBetween(from: string[], to: string[]): Edit[] | undefined {
  const parts = diffArrays(from, to, { maxEditLength: MAX_CHANGED_LINES });
  if (!parts) return undefined;
  const edits: Edit[] = [];
  let at = 0;
  for (const { added, removed, count, value } of parts) {
    const start = at;
    if (!added) at += count;
    if (!added && !removed) continue;
    const earlier = edits.at(-1)?.end === start ? edits.pop() : undefined;
    edits.push({
      start: earlier?.start ?? start,
      end: at,
      lines: [...(earlier?.lines ?? []), ...(added ? value : [])],
    });
  }
  return edits;
}

/** `committed` with those changes of `edited` that touch the lines which `own` changed. Undefined if that is unclear. */
export async function withinOwnLines(
  checkout: Checkout,
  { committed, own, edited }: Record<"committed" | "own" | "edited", Entry>,
): Promise<Entry | undefined> {
  if (committed === null || edited === null || edited === committed) return edited;
  if (own === null || ![committed, own, edited].every((entry) => entry.startsWith("100"))) return undefined;
  // Latin-1 gives back every byte as it was.
  const linesOf = async (entry: string): Promise<string[]> =>
    (await checkout.run(["cat-file", "blob", entry.slice(7)])).stdout.toString("latin1").split(/(?<=\n)/);
  const [before, ownLines, editedLines] = await Promise.all([linesOf(committed), linesOf(own), linesOf(edited)]);
  const [owned, edits] = [editsBetween(before, ownLines), editsBetween(before, editedLines)];
  if (!owned || !edits) return undefined;
  const lines = edits
    .filter((edit) => owned.some(({ start, end }) => edit.start <= end && start <= edit.end))
    .reduceRight((all, { start, end, lines }) => all.slice(0, start).concat(lines, all.slice(end)), before);
  const id = await checkout.text(["hash-object", "-w", "--stdin"], { input: Buffer.from(lines.join(""), "latin1") });
  return `${edited.slice(0, 6)} ${id}`;
}
