import { clip, type ChangedFile, type Diff } from "@muster/connector/protocol";
import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { v4 as uuid } from "uuid";
import { placeOf, type Line, type Side } from "../../../../../_diff/patch";
import type { Annotations } from "../../../../../_diff/row-body";
import { hunksOf } from "../../../../../_diff/rows";
import { api } from "../../../../../_lib/api";
import { DraftComment, SentComment, type Sent } from "./comments";
import type { Draft, Drafts } from "./drafts";

const QUOTE_CHARS = 4000;

/** The lines of one side from `startLine` to `line`, with a mark where the diff leaves some out. */
function quoteOf(file: ChangedFile, side: Side, startLine: number, line: number): string {
  const within = ({ [side]: number = 0 }: Line): boolean => number >= startLine && number <= line;
  const stretches = hunksOf(file).map(({ lines }) => lines.filter(within).map(({ text }) => text.replace(/\r$/, "")));
  return clip(stretches.flatMap((texts) => (texts.length > 0 ? texts.join("\n") : [])).join("\n…\n"), QUOTE_CHARS);
}

interface Options {
  runId: string;
  diff: Diff;
  drafts: Drafts;
  canComment: boolean;
  /** Gives the focus back to the diff. */
  onLeave: () => void;
}

/** Places sent comments and drafts on the lines of a diff. */
export function useAnnotations(options: Options): Annotations & { count: (file: ChangedFile) => number } {
  const { runId, diff, drafts, canComment, onLeave } = options;
  const [wantedId, setWantedId] = useState<string>();
  const reviews = useQuery(api.changes.reviews.queryOptions({ runId })).data?.items ?? [];
  const trees = { old: diff.before, new: diff.after };
  const sent = reviews.flatMap(({ comments, user, createdAt }) => comments.map((one) => ({ ...one, user, createdAt })));
  // A line's number means nothing in another tree.
  const here = [...sent, ...drafts.all].filter(({ side, tree }) => tree === trees[side]);
  const on = ({ path }: ChangedFile): (Sent | Draft)[] => here.filter((comment) => comment.path === path);

  function add(file: ChangedFile, target: Line, extend: boolean): void {
    const last = drafts.all.at(-1);
    const grows = extend && last && on(file).includes(last) && target[last.side] !== undefined ? last : undefined;
    const side = grows?.side ?? placeOf(target).side;
    const ends = [target[side] ?? 0, ...(grows ? [grows.startLine, grows.line] : [])];
    const [startLine, line] = [Math.min(...ends), Math.max(...ends)];
    const { id = uuid(), text = "" } = grows ?? {};
    const quote = quoteOf(file, side, startLine, line);
    const draft = { id, text, side, startLine, line, quote, path: file.path, tree: trees[side] };
    drafts.update((all) => [...all.filter((other) => other.id !== id && other.text.trim()), draft]);
    setWantedId(id);
  }

  function draw(comment: Sent | Draft, index: number): ReactNode {
    if (!("id" in comment)) return <SentComment key={index} comment={comment} />;
    const { id } = comment;
    return (
      <DraftComment
        key={id}
        draft={comment}
        wanted={id === wantedId}
        onFocus={() => setWantedId(undefined)}
        onChange={(text) => drafts.update((all) => all.map((one) => (one.id === id ? { ...one, text } : one)))}
        onDone={onLeave}
        onDelete={() => {
          drafts.update((all) => all.filter((one) => one.id !== id));
          onLeave();
        }}
      />
    );
  }

  return {
    add: canComment ? add : undefined,
    count: (file) => on(file).filter(({ text }) => text.trim()).length,
    // A single line keeps its tint, since the comment stands right under it.
    covers: (file, target) =>
      on(file).some(({ side, line, startLine = line }) => {
        const number = target[side] ?? 0;
        return startLine < line && number >= startLine && number <= line;
      }),
    under(file, target) {
      const comments = on(file).filter(({ side, line }) => target[side] === line);
      return (
        comments.length > 0 && <div className="space-y-2 border-y bg-sunken p-2 sm:pl-12">{comments.map(draw)}</div>
      );
    },
  };
}
