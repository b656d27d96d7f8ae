import type { FileEdit } from "@muster/connector/protocol";
import clsx from "clsx";
import { useMemo, useState, type ReactNode } from "react";
import { plural } from "../_lib/format";
import { Button } from "../_ui/button";
import { Exact } from "../_ui/text/exact";
import { diffLines } from "./diff-lines";

const FOLDED_LINES = 40;
const TINTS: Record<string, string> = { "+": "bg-good/10", "-": "bg-bad/10", "@": "text-muted" };

export function Diff({ edit, name }: { edit: FileEdit; name: string }): ReactNode {
  const lines = useMemo(() => diffLines(edit), [edit]);
  const [whole, setWhole] = useState(false);
  const shown = whole ? lines : lines.slice(0, FOLDED_LINES);
  const count = (sign: string): number => lines.filter((line) => line.sign === sign).length;

  return (
    <figure className="overflow-hidden rounded-lg border bg-sunken font-mono text-xs leading-5">
      <figcaption className="flex gap-2 border-b px-3 py-1.5">
        <span className="min-w-0 flex-1 wrap-anywhere">
          <Exact text={name} />
        </span>
        <span className="text-good">+{count("+")}</span>
        <span className="text-bad">−{count("-")}</span>
      </figcaption>
      {shown.map(({ sign, text }, index) => (
        <div key={index} className={clsx("flex pr-3", TINTS[sign])}>
          <span className="w-7 shrink-0 pl-3 text-soft select-none">{sign === "+" || sign === "-" ? sign : ""}</span>
          <code className="min-h-5 min-w-0 wrap-anywhere whitespace-pre-wrap">
            <Exact text={text} />
          </code>
        </div>
      ))}
      {shown.length < lines.length && (
        <Button variant="ghost" size="small" className="m-1 font-sans" onClick={() => setWhole(true)}>
          Show {plural(lines.length - shown.length, "more line")}
        </Button>
      )}
    </figure>
  );
}
