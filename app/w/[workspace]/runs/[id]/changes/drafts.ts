import { useMemo } from "react";
import * as z from "zod";
import { readStored, store, useStored } from "../../../../../_lib/stored";
import { useWorkspace } from "../../../_shell/workspace";

const Draft = z.object({
  id: z.string(),
  path: z.string(),
  side: z.enum(["old", "new"]),
  tree: z.string(),
  startLine: z.int(),
  line: z.int(),
  quote: z.string(),
  text: z.string(),
});
export type Draft = z.infer<typeof Draft>;

export interface Drafts {
  all: Draft[];
  /** Those that say something, in the order of the diff. */
  written: Draft[];
  update(change: (all: Draft[]) => Draft[]): void;
}

function parse(json: string): Draft[] {
  return z.array(Draft).safeParse(JSON.parse(json || "[]")).data ?? [];
}

export function useReviewKey(runId: string, what: string): string {
  return `muster:review-${what}:${useWorkspace().me.user.id}:${runId}`;
}

/** Comments that are not sent yet. They are kept in this browser as they are typed. */
export function useDrafts(runId: string): Drafts {
  const key = useReviewKey(runId, "comments");
  const json = useStored(key);
  return useMemo(() => {
    const all = parse(json);
    return {
      all,
      written: all.filter(({ text }) => text.trim()).sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line),
      update(change) {
        const next = change(parse(readStored(key)));
        store(key, next.length > 0 ? JSON.stringify(next) : "");
      },
    };
  }, [key, json]);
}

export function describeLines({
  side,
  line,
  startLine = line,
}: {
  side: string;
  line: number;
  startLine?: number;
}): string {
  const lines = startLine === line ? `line ${line}` : `lines ${startLine} to ${line}`;
  return side === "old" ? `removed ${lines}` : lines;
}
