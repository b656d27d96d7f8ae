import type { ChangedFile } from "@muster/connector/protocol";
import { parseHunks, sideBySide, type Hunk, type Line } from "./patch";

export type Layout = "unified" | "split";

/** `key` is the same in both layouts for a line, so the reader's place survives a switch. */
export type Row = { key: string; file: ChangedFile } & (
  { type: "file" } | { type: "hunk" | "remark"; text: string } | { type: "line"; cells: (Line | undefined)[] }
);

const CUTS = {
  binary: "A binary file. Its content is not shown.",
  secret: "This file may hold secrets, so its content stays on the device.",
  size: "This change is too large to show in full. The rest is on the device.",
};

const parsed = new WeakMap<ChangedFile, Hunk[]>();

export function hunksOf(file: ChangedFile): Hunk[] {
  const hunks = parsed.get(file) ?? parseHunks(file.patch);
  parsed.set(file, hunks);
  return hunks;
}

function remarksOn({ cut, mode, patch, status }: ChangedFile): string[] {
  const remarks = [mode && `The file’s mode changed from ${mode.from} to ${mode.to}.`, cut && CUTS[cut]];
  const said = remarks.filter((remark) => remark !== undefined);
  if (said.length > 0 || patch !== "") return said;
  return [status === "renamed" ? "Renamed, with no line changed." : "An empty file."];
}

function rowsOf(file: ChangedFile, id: number, layout: Layout): Row[] {
  // A new or deleted file has only one side to show.
  const split = layout === "split" && file.status !== "added" && file.status !== "deleted";
  const lines = hunksOf(file).flatMap((hunk, index): Row[] => [
    { type: "hunk", key: `${id}@${index}`, file, text: hunk.header },
    ...(split ? sideBySide(hunk) : hunk.lines.map((line) => [line])).map((cells): Row => {
      const line = cells.findLast(Boolean);
      return { type: "line", key: `${id}:${index}:${line?.old ?? ""}:${line?.new ?? ""}`, file, cells };
    }),
  ]);
  return [
    ...lines,
    ...remarksOn(file).map((text, index): Row => ({ type: "remark", key: `${id}!${index}`, file, text })),
  ];
}

/** The whole diff as one list, so that only what is in view need be drawn. */
export function buildRows(files: ChangedFile[], layout: Layout, folded: ReadonlySet<string>): Row[] {
  return files.flatMap((file, id): Row[] => [
    { type: "file", key: `${id}`, file },
    ...(folded.has(file.path) ? [] : rowsOf(file, id, layout)),
  ]);
}
